#include <ISO_Fortran_binding.h>

extern "C" int arrives_deallocated(const CFI_cdesc_t* x) { return x->base_addr == nullptr ? 1 : 0; }
