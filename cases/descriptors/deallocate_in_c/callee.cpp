#include <ISO_Fortran_binding.h>

extern "C" int release(CFI_cdesc_t* x) { return CFI_deallocate(x); }
