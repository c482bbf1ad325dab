#include "scale.h"

struct Params {
  double scaling;
  int count;
};

extern "C" Params params_;

extern "C" void gpuscl_(double* x, int* status) { *status = scale_on_gpu(x, params_.scaling, params_.count); }
