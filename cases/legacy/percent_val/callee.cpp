#include "scale.h"

extern "C" void gpuscl_(double* x, double factor, int n, int* status) {
  *status = scale_on_gpu(x, factor, n);
}
