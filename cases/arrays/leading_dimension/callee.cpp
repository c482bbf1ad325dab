#include <cuda_runtime_api.h>
#include <cstddef>
#include "scale.h"

extern "C" int scale_block(double* a, int lda, int rows, int columns, double factor) {
  const size_t width = rows * sizeof(double);
  const size_t pitch = lda * sizeof(double);
  void* packed = nullptr;
  int status = cudaMalloc(&packed, width * columns);
  if (status == cudaSuccess)
    status = cudaMemcpy2D(packed, width, a, pitch, width, columns, cudaMemcpyHostToDevice);
  if (status == cudaSuccess)
    status = launch_scale(static_cast<double*>(packed), factor, rows * columns, nullptr);
  if (status == cudaSuccess)
    status = cudaMemcpy2D(a, pitch, packed, width, width, columns, cudaMemcpyDeviceToHost);
  cudaFree(packed);
  return status;
}
