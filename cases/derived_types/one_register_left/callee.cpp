#include <cstdint>

struct Pair {
  int64_t x, y;
};

// A pointer and four integers leave one of x86-64's six integer argument registers.
extern "C" void take_pair(double* seen, int64_t a, int64_t b, int64_t c, int64_t d, Pair p) {
  seen[0] = static_cast<double>(a + b + c + d) / 4;
  seen[1] = static_cast<double>(p.x);
  seen[2] = static_cast<double>(p.y);
}
