#include <cstddef>

extern "C" void measure_(const char* a, const char* b, int* facts, size_t a_length, size_t b_length) {
  facts[0] = static_cast<int>(a_length);
  facts[1] = static_cast<unsigned char>(a[a_length - 1]);
  facts[2] = static_cast<int>(b_length);
  facts[3] = static_cast<unsigned char>(b[b_length - 1]);
}
