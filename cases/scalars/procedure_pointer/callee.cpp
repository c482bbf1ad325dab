#include "scale.h"

extern "C" int scale_by_callback(double* x, int n, double (*callback)(int part, void* context),
                                 void* context) {
  return scale_on_gpu(x, callback(2, context), n);
}
