#include <ISO_Fortran_binding.h>
#include <array>

extern "C" int point_at_table(CFI_cdesc_t* p) {
  static std::array<double, 3> table{1, 20, 300};
  const CFI_index_t extent = table.size();
  const CFI_index_t lower = -1;
  CFI_CDESC_T(1) room;
  auto* target = reinterpret_cast<CFI_cdesc_t*>(&room);
  const int status =
      CFI_establish(target, table.data(), CFI_attribute_pointer, CFI_type_double, 0, 1, &extent);
  return status != CFI_SUCCESS ? status : CFI_setpointer(p, target, &lower);
}
