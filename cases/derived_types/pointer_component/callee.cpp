#include "scale.h"

struct Vector {
  int length;
  double* values;
};

extern "C" int scale_vector(const Vector* v, double factor) {
  return scale_on_gpu(v->values, factor, v->length);
}
