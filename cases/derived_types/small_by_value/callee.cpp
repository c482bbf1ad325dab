#include "scale.h"

struct Work {
  float sign;
  int count;
  double factor;
};

extern "C" int scale_by_value(Work task, double* x) {
  return scale_on_gpu(x, task.sign * task.factor, task.count);
}
