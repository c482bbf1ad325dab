#include "scale.h"

extern "C" int scale_in_mode(double* x, double factor, int n, const char* mode) {
  return scale_on_gpu(x, *mode == 'o' ? factor : 1, n);
}
