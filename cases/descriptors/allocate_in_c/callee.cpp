#include <ISO_Fortran_binding.h>
#include <cstring>
#include "scale.h"

extern "C" int scaled_copy(const double* x, int n, double factor, CFI_cdesc_t* copy) {
  const CFI_index_t lower = 0;
  const CFI_index_t upper = n - 1;
  if (CFI_allocate(copy, &lower, &upper, 0) != CFI_SUCCESS) return 2;  // cudaErrorMemoryAllocation
  std::memcpy(copy->base_addr, x, n * sizeof(double));
  return scale_on_gpu(static_cast<double*>(copy->base_addr), factor, n);
}
