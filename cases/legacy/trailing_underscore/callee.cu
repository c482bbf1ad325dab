__global__ void scale(double* x, double factor, int n) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) x[i] *= factor;
}

// With no interface, the name is lower case with an underscore added, and every argument is a pointer.
extern "C" void gpuscl_(const int* n, const double* factor, double* x, int* status) {
  const size_t bytes = *n * sizeof(double);
  double* device_x = nullptr;
  *status = cudaMalloc(&device_x, bytes);
  if (*status == cudaSuccess) *status = cudaMemcpy(device_x, x, bytes, cudaMemcpyHostToDevice);
  if (*status == cudaSuccess) {
    scale<<<(*n + 255) / 256, 256>>>(device_x, *factor, *n);
    *status = cudaGetLastError();
  }
  if (*status == cudaSuccess) *status = cudaMemcpy(x, device_x, bytes, cudaMemcpyDeviceToHost);
  cudaFree(device_x);
}
