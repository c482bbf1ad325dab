#include <cuda_runtime_api.h>

#include <cstddef>

extern "C" void* new_managed(std::size_t bytes) {
  void* address = nullptr;
  cudaMallocManaged(&address, bytes);
  return address;
}

extern "C" void free_managed(void* address) { cudaFree(address); }
