#include "scale.h"

extern "C" int scale_at(void* address, double factor, int n) {
  return scale_on_gpu(static_cast<double*>(address), factor, n);
}
