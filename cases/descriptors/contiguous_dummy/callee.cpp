#include <ISO_Fortran_binding.h>
#include "scale.h"

extern "C" int scale_contiguous(const CFI_cdesc_t* x, double factor) {
  return scale_on_gpu(static_cast<double*>(x->base_addr), factor, static_cast<int>(x->dim[0].extent));
}
