#include "scale.h"

extern "C" void devput_(const double* x, const int* n, double** address, int* status) {
  *status = to_device(x, *n, address);
}

extern "C" void devscl_(double* const* address, const double* factor, double* x, const int* n, int* status) {
  *status = launch_scale(*address, *factor, *n, nullptr);
  if (*status == 0) *status = from_device(*address, x, *n);
}
