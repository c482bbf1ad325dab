#include <stdexcept>
#include "scale.h"

// Stands for a C++ library.
static int scale(double* x, double factor, int n) {
  if (n < 0) throw std::invalid_argument("negative length");
  return scale_on_gpu(x, factor, n);
}

extern "C" int checked_scale(double* x, double factor, int n) noexcept {
  try {
    return scale(x, factor, n);
  } catch (const std::exception&) {
    return 1;  // cudaErrorInvalidValue
  }
}
