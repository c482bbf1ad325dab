#include <cuda_runtime_api.h>

#include "scale.h"

// Refuses a host address, which the kernel would fault on, or on some systems read slowly over the link.
extern "C" int scale_device_array(double* x, double factor, int n) {
  cudaPointerAttributes found{};
  int status = cudaPointerGetAttributes(&found, x);
  if (status == cudaSuccess && found.type != cudaMemoryTypeDevice) status = cudaErrorInvalidDevicePointer;
  if (status == cudaSuccess) status = launch_scale(x, factor, n, nullptr);
  // The directives' own streams need not wait for the default stream.
  return status != cudaSuccess ? status : cudaStreamSynchronize(nullptr);
}
