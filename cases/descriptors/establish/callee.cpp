#include <ISO_Fortran_binding.h>
#include <array>

extern "C" double last_of_first_column(const CFI_cdesc_t* a);

extern "C" double describe_and_call(double* values) {
  CFI_CDESC_T(2) room;
  auto* a = reinterpret_cast<CFI_cdesc_t*>(&room);
  const std::array<CFI_index_t, 2> extents{3, 2};
  if (CFI_establish(a, values, CFI_attribute_other, CFI_type_double, 0, 2, extents.data()) != CFI_SUCCESS)
    return 0;
  return last_of_first_column(a);
}
