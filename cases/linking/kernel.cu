// In another file, so calling it takes relocatable device code.
__device__ double multiply(double x, double factor);

__device__ double values[8];

__global__ void scale(double factor) { values[threadIdx.x] = multiply(values[threadIdx.x], factor); }

extern "C" int scale_on_gpu(double* x, double factor, int n) {
  cudaError_t status = cudaMemcpyToSymbol(values, x, n * sizeof(double));
  if (status != cudaSuccess) return status;
  scale<<<1, n>>>(factor);
  status = cudaGetLastError();
  return status != cudaSuccess ? status : cudaMemcpyFromSymbol(x, values, n * sizeof(double));
}
