#include "scale.h"

struct Operation {
  double factor;
  int repeats;
};

struct Job {
  Operation step;
  int count;
};

extern "C" int run_job(const Job* task, double* x) {
  return scale_on_gpu(x, task->step.factor * task->step.repeats, task->count);
}
