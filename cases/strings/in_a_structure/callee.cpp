#include <cstring>
#include "scale.h"

struct Field {
  char name[8];
  double factor;
};

extern "C" int scale_field(const Field* described, double* x, int n) {
  return std::strcmp(described->name, "density") == 0 ? scale_on_gpu(x, described->factor, n) : 0;
}
