#include <ISO_Fortran_binding.h>

extern "C" int count_doubles(const CFI_cdesc_t* x) {
  return x->type == CFI_type_double ? static_cast<int>(x->dim[0].extent) : -1;
}
