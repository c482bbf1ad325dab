#include "field.h"

extern "C" int create_field(FieldHandle* field, const double* x, int n) {
  field->n = n;
  cudaError_t status = cudaMalloc(&field->last_shift, sizeof(double));
  if (status == cudaSuccess) status = cudaMalloc(&field->values, n * sizeof(double));
  return status != cudaSuccess ? status
                               : cudaMemcpy(field->values, x, n * sizeof(double), cudaMemcpyHostToDevice);
}

extern "C" int fetch_and_free_field(const FieldHandle* field, double* x, double* last_shift) {
  cudaError_t status = cudaMemcpy(x, field->values, field->n * sizeof(double), cudaMemcpyDeviceToHost);
  if (status == cudaSuccess)
    status = cudaMemcpy(last_shift, field->last_shift, sizeof(double), cudaMemcpyDeviceToHost);
  if (status == cudaSuccess) status = cudaFree(field->values);
  return status != cudaSuccess ? status : cudaFree(field->last_shift);
}
