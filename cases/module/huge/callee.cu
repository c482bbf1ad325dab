#include <fcuda.h>

#include <cstdint>

__global__ void negate(int8_t* values, int64_t n) {
  const int64_t i = blockIdx.x * static_cast<int64_t>(blockDim.x) + threadIdx.x;
  if (i < n) values[i] = static_cast<int8_t>(-values[i]);
}

extern "C" int launch_negate(const fcuda_chunk* chunk) {
  negate<<<(chunk->count + 255) / 256, 256, 0, chunk->stream>>>(static_cast<int8_t*>(chunk->inout[0]),
                                                                chunk->count);
  return cudaGetLastError();
}

extern "C" int64_t free_device_bytes() {
  size_t available = 0;
  size_t total = 0;
  cudaMemGetInfo(&available, &total);
  return static_cast<int64_t>(available);
}
