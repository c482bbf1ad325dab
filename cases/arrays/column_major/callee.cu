#include "scale.h"

__global__ void number(double* a, unsigned rows, unsigned columns) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned j = blockIdx.y * blockDim.y + threadIdx.y;
  if (i < rows && j < columns) a[i + j * rows] = 1000 * (i + 1) + (j + 1);
}

extern "C" int number_on_gpu(double* a, int rows, int columns) {
  double* device_a = nullptr;
  cudaError_t status = cudaMalloc(&device_a, sizeof(double) * rows * columns);
  if (status != cudaSuccess) return status;
  number<<<dim3((rows + 31) / 32, (columns + 7) / 8), dim3(32, 8)>>>(device_a, rows, columns);
  status = cudaGetLastError();
  return status != cudaSuccess ? status : from_device(device_a, a, rows * columns);
}
