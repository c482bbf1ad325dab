#include <cuComplex.h>

using Complex = cuDoubleComplex;

__global__ void rotate(Complex* z) { z[threadIdx.x] = {-z[threadIdx.x].y, z[threadIdx.x].x}; }

// The host array is only copied, so it need not have Complex's alignment.
extern "C" int rotate_on_gpu(void* z, int n) {
  Complex* device_z = nullptr;
  cudaError_t status = cudaMalloc(&device_z, n * sizeof(Complex));
  if (status == cudaSuccess) status = cudaMemcpy(device_z, z, n * sizeof(Complex), cudaMemcpyHostToDevice);
  if (status == cudaSuccess) rotate<<<1, n>>>(device_z);
  if (status == cudaSuccess) status = cudaMemcpy(z, device_z, n * sizeof(Complex), cudaMemcpyDeviceToHost);
  cudaFree(device_z);
  return status;
}
