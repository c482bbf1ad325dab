#include <cstddef>

__global__ void shift(double* x, std::size_t n) {
  const std::size_t i = blockIdx.x * static_cast<std::size_t>(blockDim.x) + threadIdx.x;
  if (i < n) x[i] += 1;
}

extern "C" void launch_shift(double* x, std::size_t n) { shift<<<(n + 255) / 256, 256>>>(x, n); }
