#include <stdint.h>

// With no device code, the C compiler is enough: no nvcc, no extern "C" and no CUDA runtime.
double scale_and_count(double factor, const double* x, int64_t increment, int64_t* counter) {
  *counter += increment;
  return factor * *x;
}
