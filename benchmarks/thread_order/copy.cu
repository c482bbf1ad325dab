// b(i, j) = a(i, j), for n by n matrices.
__global__ void copy_elements(const double* a, double* b, size_t n, bool x_follows_i) {
  const size_t x = blockIdx.x * static_cast<size_t>(blockDim.x) + threadIdx.x;
  const size_t y = blockIdx.y;
  const size_t at = x_follows_i ? x + y * n : y + x * n;
  if (x < n) b[at] = a[at];
}

extern "C" int launch_copy(const double* from, double* to, int n, int x_follows) {
  copy_elements<<<dim3((n + 255) / 256, n), 256>>>(from, to, n, x_follows == 1);
  return cudaGetLastError();
}
