__global__ void scale(double* x, double factor, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= factor;
}

extern "C" int try_scale(double* device_x, double factor, int n, int threads) {
  scale<<<(n + threads - 1) / threads, threads>>>(device_x, factor, n);
  return cudaGetLastError();
}
