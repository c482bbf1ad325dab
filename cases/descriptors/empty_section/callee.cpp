#include <ISO_Fortran_binding.h>

extern "C" int extent_of(const CFI_cdesc_t* x) { return static_cast<int>(x->dim[0].extent); }
