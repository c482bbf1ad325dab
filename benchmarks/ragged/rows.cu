// Moves rows that were allocated one by one into a packed array, and poisons them, so that they can be
// checked.
__global__ void collect(float* const* table, const size_t* starts, float* packed) {
  float* row = table[blockIdx.x];
  for (size_t i = threadIdx.x; i < starts[blockIdx.x + 1] - starts[blockIdx.x]; i += blockDim.x) {
    packed[starts[blockIdx.x] + i] = row[i];
    row[i] = 0;
  }
}

extern "C" int collect_rows(float* const* table, const size_t* starts, float* packed, unsigned rows) {
  collect<<<rows, 32>>>(table, starts, packed);
  return cudaGetLastError();
}
