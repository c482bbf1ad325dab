#include <cuda_runtime_api.h>

namespace {
int count = 0;  // there is one buffer at a time
}

extern "C" void* new_buffer() {
  void* address = nullptr;
  count = cudaMalloc(&address, 1024) == cudaSuccess ? 1 : 0;
  return address;
}

extern "C" void add_owner() { ++count; }

extern "C" void drop_owner(void* address) {
  if (--count == 0) cudaFree(address);
}

extern "C" int owners() { return count; }
