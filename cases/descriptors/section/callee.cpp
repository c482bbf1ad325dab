#include <ISO_Fortran_binding.h>
#include <array>

extern "C" double sum_vector(const CFI_cdesc_t* x);

extern "C" double sum_second_row(const CFI_cdesc_t* a) {
  CFI_CDESC_T(1) room;
  auto* row = reinterpret_cast<CFI_cdesc_t*>(&room);
  const std::array<CFI_index_t, 2> lower{1, 0}, upper{1, a->dim[1].extent - 1}, strides{0, 1};
  int status = CFI_establish(row, nullptr, CFI_attribute_other, CFI_type_double, 0, 1, nullptr);
  if (status == CFI_SUCCESS) status = CFI_section(row, a, lower.data(), upper.data(), strides.data());
  return status == CFI_SUCCESS ? sum_vector(row) : 0;
}
