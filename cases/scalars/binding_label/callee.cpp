#include "scale.h"

extern "C" int scaleOnGPU(double* x, double factor, int n) { return scale_on_gpu(x, factor, n); }
