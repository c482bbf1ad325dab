#include <cstring>
#include "scale.h"

extern "C" int scale_if_named(const char* name, double* x, double factor, int n) {
  return std::strcmp(name, "scale") == 0 ? scale_on_gpu(x, factor, n) : 0;
}
