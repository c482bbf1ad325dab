#include <ISO_Fortran_binding.h>

// The elements need not be adjacent: sm is the distance between them, in bytes.
extern "C" double sum_elements(const CFI_cdesc_t* x) {
  const char* first = static_cast<const char*>(x->base_addr);
  double sum = 0;
  for (CFI_index_t i = 0; i < x->dim[0].extent; ++i)
    sum += *reinterpret_cast<const double*>(first + i * x->dim[0].sm);
  return sum;
}
