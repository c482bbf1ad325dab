#include <cstdint>
#include "scale.h"

struct Span {
  double* values;
  int64_t count;
};

extern "C" int scale_span(Span s, double factor) {
  return scale_on_gpu(s.values, factor, static_cast<int>(s.count));
}
