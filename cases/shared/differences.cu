#include <cstdint>

__device__ unsigned differing_words;

__global__ void compare(const uint32_t* a, const uint32_t* b, size_t words) {
  const size_t i = blockIdx.x * static_cast<size_t>(blockDim.x) + threadIdx.x;
  if (i < words && a[i] != b[i]) atomicAdd(&differing_words, 1U);
}

// On the device, where checking a GiB takes a millisecond. `bytes` is a multiple of 4.
extern "C" int count_differences(const void* a, const void* b, size_t bytes, unsigned* differences) {
  *differences = 0;
  cudaError_t status = cudaMemcpyToSymbol(differing_words, differences, sizeof(unsigned));
  if (status != cudaSuccess) return status;
  compare<<<bytes / 4 / 256 + 1, 256>>>(static_cast<const uint32_t*>(a), static_cast<const uint32_t*>(b),
                                        bytes / 4);
  status = cudaGetLastError();
  return status != cudaSuccess ? status
                               : cudaMemcpyFromSymbol(differences, differing_words, sizeof(unsigned));
}
