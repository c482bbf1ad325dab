#include "field.h"

__global__ void add_shift(FieldHandle field, double shift) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i == 0) *field.last_shift = shift;
  if (i < field.n) field.values[i] += shift;
}

extern "C" int shift_field(const FieldHandle* field, double shift) {
  add_shift<<<(field->n + 255) / 256, 256>>>(*field, shift);
  return cudaGetLastError();
}
