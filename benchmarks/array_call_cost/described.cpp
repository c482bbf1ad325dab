#include <ISO_Fortran_binding.h>

extern "C" double add_first_described(double total, const CFI_cdesc_t* steps) {
  return total + *static_cast<const double*>(steps->base_addr);
}
