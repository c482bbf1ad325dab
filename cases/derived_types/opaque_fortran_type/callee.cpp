#include "scale.h"

extern "C" double model_factor(void* object);

extern "C" int scale_for_model(double* x, int n, void* object) {
  return scale_on_gpu(x, model_factor(object), n);
}
