#include <cstdint>

struct Pair {
  double x;
  int64_t y;
};

// A pointer and five integers use up x86-64's integer argument registers.
extern "C" void take_pair(double* seen, int64_t a, int64_t b, int64_t c, int64_t d, int64_t e, Pair p) {
  seen[0] = static_cast<double>(a + b + c + d + e) / 5;
  seen[1] = p.x;
  seen[2] = static_cast<double>(p.y);
}
