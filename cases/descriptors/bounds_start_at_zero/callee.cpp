#include <ISO_Fortran_binding.h>

extern "C" double second_element(const CFI_cdesc_t* x) {
  const CFI_index_t subscript = 1;
  return x->dim[0].lower_bound == 0 ? *static_cast<const double*>(CFI_address(x, &subscript)) : 0;
}
