#include <cstdint>

// Each thread adds four elements with 16-byte accesses; the first few threads also add the rest.
__global__ void add_by_fours(const float* a, const float* b, float* c, size_t n) {
  const size_t i = blockIdx.x * static_cast<size_t>(blockDim.x) + threadIdx.x;
  if (i < n / 4) {
    const float4 x = reinterpret_cast<const float4*>(a)[i];
    const float4 y = reinterpret_cast<const float4*>(b)[i];
    reinterpret_cast<float4*>(c)[i] = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
  }
  if (i < n % 4) c[n - 1 - i] = a[n - 1 - i] + b[n - 1 - i];
}

// Four independent elements a thread keep as many loads in flight, at any alignment.
__global__ void add_unaligned(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c,
                              size_t n) {
  const size_t first = 4 * static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  for (size_t k = 0; k < 4; ++k) {
    const size_t i = first + k * blockDim.x;
    if (i < n) c[i] = a[i] + b[i];
  }
}

static bool is_aligned(const float* address) { return reinterpret_cast<uintptr_t>(address) % 16 == 0; }

// All three are device pointers, and c overlaps neither input.
extern "C" int add_resident(const float* a, const float* b, float* c, size_t n, cudaStream_t stream) {
  if (n == 0) return cudaSuccess;
  const unsigned blocks = (n + 1023) / 1024;
  if (is_aligned(a) && is_aligned(b) && is_aligned(c)) {
    add_by_fours<<<blocks, 256, 0, stream>>>(a, b, c, n);
  } else {
    add_unaligned<<<blocks, 256, 0, stream>>>(a, b, c, n);
  }
  return cudaGetLastError();
}
