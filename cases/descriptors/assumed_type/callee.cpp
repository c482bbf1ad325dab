#include <ISO_Fortran_binding.h>

extern "C" int classify(const CFI_cdesc_t* x) {
  const auto bytes = static_cast<int>(x->elem_len);
  if (x->type == CFI_type_int || x->type == CFI_type_int32_t) return 100 + bytes;
  if (x->type == CFI_type_float) return 200 + bytes;
  if (x->type == CFI_type_double) return 300 + bytes;
  return (x->type == CFI_type_double_Complex ? 400 : 900) + bytes;
}
