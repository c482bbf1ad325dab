#include <ISO_Fortran_binding.h>

extern "C" void pack_elements(const CFI_cdesc_t* x, double* packed) {
  const auto step = x->dim[0].sm / static_cast<CFI_index_t>(sizeof(double));
  for (CFI_index_t i = 0; i < x->dim[0].extent; ++i)
    packed[i] = static_cast<const double*>(x->base_addr)[i * step];
}
