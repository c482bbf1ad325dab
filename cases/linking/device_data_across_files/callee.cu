#include "field.cuh"

__global__ void add_shift(double shift, int n) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i == 0) field_last_shift = shift;
  if (i < n && field_values != nullptr) field_values[i] += shift;
}

extern "C" int shift_field(double shift, int n) {
  add_shift<<<(n + 255) / 256, 256>>>(shift, n);
  return cudaGetLastError();
}
