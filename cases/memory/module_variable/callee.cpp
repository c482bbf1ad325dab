#include "scale.h"

extern "C" double time_step;

extern "C" int scale_by_time_step(double* x, int n) { return scale_on_gpu(x, time_step, n); }
