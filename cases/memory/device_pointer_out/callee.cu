__global__ void square(double* x, size_t n) {
  const size_t i = blockIdx.x * static_cast<size_t>(blockDim.x) + threadIdx.x;
  if (i < n) x[i] *= x[i];
}

// To hand a pointer back, the callee needs the address of the caller's pointer.
extern "C" int create_vector(double** handle, const double* x, size_t n) {
  const cudaError_t allocated = cudaMalloc(handle, n * sizeof(double));
  if (allocated != cudaSuccess) return allocated;
  return cudaMemcpy(*handle, x, n * sizeof(double), cudaMemcpyHostToDevice);
}

extern "C" int read_squares(double* handle, double* squares, size_t n) {
  if (handle == nullptr) return cudaErrorInvalidValue;
  square<<<(n + 255) / 256, 256>>>(handle, n);
  const cudaError_t launched = cudaGetLastError();
  if (launched != cudaSuccess) return launched;
  return cudaMemcpy(squares, handle, n * sizeof(double), cudaMemcpyDeviceToHost);
}

extern "C" int destroy_vector(double* handle) { return cudaFree(handle); }
