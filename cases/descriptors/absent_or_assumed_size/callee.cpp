#include <ISO_Fortran_binding.h>

extern "C" int last_extent(const CFI_cdesc_t* x) {
  return x == nullptr ? 99 : static_cast<int>(x->dim[x->rank - 1].extent);
}
