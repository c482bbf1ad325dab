#include "scale.h"

__global__ void clear(double* x) { x[blockIdx.x] = 0; }

extern "C" int clear_on_gpu(double* x, int n) {
  if (n == 0) return cudaSuccess;
  double* device_x = nullptr;
  const cudaError_t allocated = cudaMalloc(&device_x, n * sizeof(double));
  if (allocated != cudaSuccess) return allocated;
  clear<<<n, 1>>>(device_x);
  const cudaError_t launched = cudaGetLastError();
  return launched != cudaSuccess ? launched : from_device(device_x, x, n);
}
