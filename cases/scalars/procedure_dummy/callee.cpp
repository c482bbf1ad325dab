#include "scale.h"

extern "C" int scale_by_result(double* x, int n, double (*transform)(double), double argument) {
  return scale_on_gpu(x, transform(argument), n);
}
