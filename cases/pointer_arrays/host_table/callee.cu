#include <vector>

struct Column {
  const double* values;
  int length;
};

__global__ void weigh(const Column* table, int n, double* sums) {
  const int j = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (j >= n) return;
  sums[j] = 0;
  for (int i = 0; i < table[j].length; ++i) sums[j] += (i + 1) * table[j].values[i];
}

// Fills a table on the host with device pointers, then uploads the table.
extern "C" int weigh_columns(const double* const* columns, const int* lengths, int n, double* sums) {
  Column* device_table = nullptr;
  double* device_sums = nullptr;
  cudaError_t status = cudaMalloc(&device_table, n * sizeof(Column));
  if (status == cudaSuccess) status = cudaMalloc(&device_sums, n * sizeof(double));

  std::vector<double*> copies(n, nullptr);
  std::vector<Column> table(n);
  for (int j = 0; j < n && status == cudaSuccess; ++j) {
    const size_t bytes = lengths[j] * sizeof(double);
    if (bytes > 0) status = cudaMalloc(&copies[j], bytes);
    if (bytes > 0 && status == cudaSuccess)
      status = cudaMemcpy(copies[j], columns[j], bytes, cudaMemcpyHostToDevice);
    table[j] = {copies[j], lengths[j]};
  }
  if (status == cudaSuccess)
    status = cudaMemcpy(device_table, table.data(), n * sizeof(Column), cudaMemcpyHostToDevice);
  if (status == cudaSuccess) {
    weigh<<<(n + 63) / 64, 64>>>(device_table, n, device_sums);
    status = cudaGetLastError();
  }
  if (status == cudaSuccess)
    status = cudaMemcpy(sums, device_sums, n * sizeof(double), cudaMemcpyDeviceToHost);

  for (double* copy : copies) cudaFree(copy);
  cudaFree(device_table);
  cudaFree(device_sums);
  return status;
}
