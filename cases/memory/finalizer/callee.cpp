#include <cuda_runtime_api.h>

extern "C" {
int frees = 0;
}

extern "C" void counted_free(void* address) {
  ++frees;
  cudaFree(address);
}
