__global__ void add_one_each(const float* a, const float* b, float* c, size_t n) {
  const size_t i = blockIdx.x * static_cast<size_t>(blockDim.x) + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

extern "C" int launch_simple(const float* a, const float* b, float* c, size_t n) {
  add_one_each<<<(n + 255) / 256, 256>>>(a, b, c, n);
  return cudaGetLastError();
}
