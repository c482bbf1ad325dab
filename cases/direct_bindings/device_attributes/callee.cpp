#include <cuda_runtime_api.h>

// The same facts by way of the header.
extern "C" int read_properties(int* facts) {
  cudaDeviceProp properties{};
  const cudaError_t status = cudaGetDeviceProperties(&properties, 0);
  facts[0] = properties.multiProcessorCount;
  facts[1] = properties.major;
  facts[2] = properties.minor;
  return status;
}
