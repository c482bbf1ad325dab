#include <ISO_Fortran_binding.h>
#include <cstring>

extern "C" int make_ruler(int length, CFI_cdesc_t* text) {
  const int status = CFI_allocate(text, nullptr, nullptr, length);
  if (status != CFI_SUCCESS) return status;
  std::memset(text->base_addr, '-', length);
  static_cast<char*>(text->base_addr)[length - 1] = '|';
  return 0;
}
