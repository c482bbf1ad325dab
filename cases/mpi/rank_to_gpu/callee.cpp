#include <cuda_runtime_api.h>
#include "scale.h"

extern "C" int scale_on_device(int device, double* x, double factor, int n) {
  cudaPointerAttributes found{};
  const cudaError_t status = cudaPointerGetAttributes(&found, x);
  if (status != cudaSuccess) return status;
  return found.device == device ? launch_scale(x, factor, n, nullptr) : cudaErrorInvalidDevice;
}
