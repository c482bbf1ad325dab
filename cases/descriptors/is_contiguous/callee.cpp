#include <ISO_Fortran_binding.h>

extern "C" int has_no_gaps(const CFI_cdesc_t* a) { return CFI_is_contiguous(a); }
