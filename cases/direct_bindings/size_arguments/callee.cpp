#include <cuda_runtime_api.h>
#include <cstddef>

// The same call by way of the header.
extern "C" int read_memory(size_t* available, size_t* total) { return cudaMemGetInfo(available, total); }
