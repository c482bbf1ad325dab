__global__ void add(const float* a, const float* b, float* c, unsigned n) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const unsigned i = block * (blockDim.x * blockDim.y * blockDim.z) + thread;
  if (i < n) c[i] = a[i] + b[i];
}

// The Fortran caller chooses the launch shape.
extern "C" int add_with_shape(dim3 grid, dim3 threads, const float* a, const float* b, float* c, int n) {
  const size_t count = n;
  const size_t bytes = count * sizeof(float);
  float* device = nullptr;  // a, b and c, one after another
  cudaError_t status = cudaMalloc(&device, 3 * bytes);
  if (status == cudaSuccess) status = cudaMemcpy(device, a, bytes, cudaMemcpyHostToDevice);
  if (status == cudaSuccess) status = cudaMemcpy(device + count, b, bytes, cudaMemcpyHostToDevice);
  if (status == cudaSuccess) {
    add<<<grid, threads>>>(device, device + count, device + 2 * count, n);
    status = cudaGetLastError();
  }
  if (status == cudaSuccess) status = cudaMemcpy(c, device + 2 * count, bytes, cudaMemcpyDeviceToHost);
  cudaFree(device);
  return status;
}
