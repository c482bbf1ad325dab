#include <ISO_Fortran_binding.h>
#include <cstddef>

extern "C" int count_letter(const CFI_cdesc_t* text, int code) {
  const char* first = static_cast<const char*>(text->base_addr);
  int count = 0;
  for (size_t i = 0; i < text->elem_len; ++i) count += first[i] == code ? 1 : 0;
  return count;
}
