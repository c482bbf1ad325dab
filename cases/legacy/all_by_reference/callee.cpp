#include "scale.h"

extern "C" void gpuscl_(double* x, const double* factor, const int* n, const int* sign, int* status) {
  *status = scale_on_gpu(x, *factor * *sign, *n);
}
