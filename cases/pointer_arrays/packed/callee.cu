#include <cstdint>

// Column j is packed[offsets[j]] up to, but not including, packed[offsets[j + 1]].
__global__ void weigh(const double* packed, const int64_t* offsets, int n, double* sums) {
  const int j = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (j >= n) return;
  const int length = static_cast<int>(offsets[j + 1] - offsets[j]);
  sums[j] = 0;
  for (int i = 0; i < length; ++i) sums[j] += (i + 1) * packed[offsets[j] + i];
}

// Two uploads, however many columns there are.
extern "C" int weigh_packed(const double* packed, const int64_t* offsets, int n, double* sums) {
  const size_t value_bytes = offsets[n] * sizeof(double);
  const size_t offset_bytes = (n + 1) * sizeof(int64_t);
  double* device_packed = nullptr;
  int64_t* device_offsets = nullptr;
  double* device_sums = nullptr;
  cudaError_t status = cudaMalloc(&device_packed, value_bytes);
  if (status == cudaSuccess) status = cudaMalloc(&device_offsets, offset_bytes);
  if (status == cudaSuccess) status = cudaMalloc(&device_sums, n * sizeof(double));
  if (status == cudaSuccess) status = cudaMemcpy(device_packed, packed, value_bytes, cudaMemcpyHostToDevice);
  if (status == cudaSuccess)
    status = cudaMemcpy(device_offsets, offsets, offset_bytes, cudaMemcpyHostToDevice);
  if (status == cudaSuccess) {
    weigh<<<(n + 63) / 64, 64>>>(device_packed, device_offsets, n, device_sums);
    status = cudaGetLastError();
  }
  if (status == cudaSuccess)
    status = cudaMemcpy(sums, device_sums, n * sizeof(double), cudaMemcpyDeviceToHost);
  cudaFree(device_packed);
  cudaFree(device_offsets);
  cudaFree(device_sums);
  return status;
}
