#include "scale.h"

struct Work {
  int first;
  int count;
  double factor;
};

extern "C" int scale_part(const Work* part, double* x) {
  return scale_on_gpu(x + part->first, part->factor, part->count);
}
