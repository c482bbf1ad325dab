#include <cstdint>

struct Pair {
  float x;
  int64_t y;
};

extern "C" void take_pair(double* seen, Pair p) {
  seen[0] = p.x - 1;
  seen[1] = p.x;
  seen[2] = static_cast<double>(p.y);
}
