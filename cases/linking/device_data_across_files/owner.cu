#include "field.cuh"

__device__ double field_last_shift;
__device__ double* field_values;

extern "C" int create_field(const double* x, int n) {
  double* values = nullptr;
  cudaError_t status = cudaMalloc(&values, n * sizeof(double));
  if (status == cudaSuccess) status = cudaMemcpy(values, x, n * sizeof(double), cudaMemcpyHostToDevice);
  return status != cudaSuccess ? status : cudaMemcpyToSymbol(field_values, &values, sizeof(double*));
}

extern "C" int fetch_and_free_field(double* x, int n, double* last_shift) {
  double* values = nullptr;
  cudaError_t status = cudaMemcpyFromSymbol(&values, field_values, sizeof(double*));
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(last_shift, field_last_shift, sizeof(double));
  if (status == cudaSuccess) status = cudaMemcpy(x, values, n * sizeof(double), cudaMemcpyDeviceToHost);
  return status != cudaSuccess ? status : cudaFree(values);
}
