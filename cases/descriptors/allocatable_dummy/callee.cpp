#include <ISO_Fortran_binding.h>

extern "C" double element_or_zero(const CFI_cdesc_t* x, int i) {
  if (x->base_addr == nullptr || x->attribute != CFI_attribute_allocatable) return 0;
  const CFI_index_t subscript = i;
  return *static_cast<const double*>(CFI_address(x, &subscript));
}
