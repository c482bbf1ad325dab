#include "scale.h"

extern "C" int scale_or_keep(double* x, int n, const double* factor) {
  return scale_on_gpu(x, factor != nullptr ? *factor : 1, n);
}
