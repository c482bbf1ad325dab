#include <cuda_runtime.h>

// NOLINTNEXTLINE(clang-diagnostic-return-type-c-linkage): that it works all the same is the rule
extern "C" dim3 grid_for(unsigned nx, unsigned ny, unsigned nz) { return {(nx + 31) / 32, (ny + 7) / 8, nz}; }
