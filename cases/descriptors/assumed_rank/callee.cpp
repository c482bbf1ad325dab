#include <ISO_Fortran_binding.h>
#include "scale.h"

extern "C" int scale_any_rank(const CFI_cdesc_t* x, double factor) {
  CFI_index_t n = 1;
  for (int i = 0; i < x->rank; ++i) n *= x->dim[i].extent;
  return scale_on_gpu(static_cast<double*>(x->base_addr), factor, static_cast<int>(n));
}
