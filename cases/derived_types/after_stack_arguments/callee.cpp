#include <cstdint>

struct Pair {
  double x, y;
};

// After the pointer, the sixth integer goes on the stack.
extern "C" void take_pair(double* seen, int64_t a, int64_t b, int64_t c, int64_t d, int64_t e, int64_t f,
                          Pair p) {
  seen[0] = static_cast<double>(a + b + c + d + e + f) / 6;
  seen[1] = p.x;
  seen[2] = p.y;
}
