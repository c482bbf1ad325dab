#include <ISO_Fortran_binding.h>
#include <cstddef>

struct Particle {
  double mass, charge;
};

extern "C" double sum_values(const CFI_cdesc_t* x);

extern "C" double total_charge(const CFI_cdesc_t* p) {
  CFI_CDESC_T(1) room;
  auto* charges = reinterpret_cast<CFI_cdesc_t*>(&room);
  int status = CFI_establish(charges, nullptr, CFI_attribute_other, CFI_type_double, 0, 1, nullptr);
  if (status == CFI_SUCCESS) status = CFI_select_part(charges, p, offsetof(Particle, charge), 0);
  return status == CFI_SUCCESS ? sum_values(charges) : 0;
}
