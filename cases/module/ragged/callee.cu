#include <cstdint>

// Finds each row's length by the offsets and its start by the table, and checks one against the other.
__global__ void add_row_number(const float* values, const int64_t* offsets, float* const* table, int rows) {
  const int row = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (row >= rows || table[row] != values + offsets[row]) return;
  for (int64_t i = 0; i < offsets[row + 1] - offsets[row]; ++i)
    table[row][i] += static_cast<float>(row % 100);
}

extern "C" int mark_rows(const float* values, const int64_t* offsets, float* const* table, int rows) {
  add_row_number<<<rows / 64 + 1, 64>>>(values, offsets, table, rows);
  return cudaGetLastError();
}
