#include <cstddef>
#include <cstdint>

extern "C" size_t add_sizes(short a, int b, long c, long long d, size_t e, intptr_t f, ptrdiff_t g) {
  return a + b + c + d + e + f + g;
}
