#include <vector>
#include "scale.h"

extern "C" int scale_picked(double* x, double factor, const int* picks, int count) {
  std::vector<double> picked(count);
  for (int i = 0; i < count; ++i) picked[i] = x[picks[i]];
  const int status = scale_on_gpu(picked.data(), factor, count);
  for (int i = 0; i < count; ++i) x[picks[i]] = picked[i];
  return status;
}
