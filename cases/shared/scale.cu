__global__ void scale_elements(double* x, double factor, int n) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) x[i] *= factor;
}

__global__ void pause_stream() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700  // which has no __nanosleep
  for (const long long start = clock64(); clock64() - start < 80'000'000;) {
  }
#else
  for (int i = 0; i < 40; ++i) __nanosleep(1'000'000);
#endif
}

extern "C" int launch_scale(double* device_x, double factor, int n, cudaStream_t stream) {
  if (n > 0) scale_elements<<<(n + 255) / 256, 256, 0, stream>>>(device_x, factor, n);
  return cudaGetLastError();
}

extern "C" int launch_pause(cudaStream_t stream) {
  // A kernel's first launch loads it and may wait for the GPU, which would cancel the pause.
  scale_elements<<<1, 1, 0, stream>>>(nullptr, 1, 0);
  pause_stream<<<1, 1, 0, stream>>>();
  return cudaGetLastError();
}

extern "C" int to_device(const double* x, int n, double** device_x) {
  if (n < 0 || n > 1 << 24) return cudaErrorInvalidValue;  // a pitfall's rubbish must not fill the card
  cudaError_t status = cudaMalloc(device_x, n * sizeof(double));
  if (status == cudaSuccess) status = cudaMemcpy(*device_x, x, n * sizeof(double), cudaMemcpyHostToDevice);
  // The copy may return before the data is there for other streams.
  return status != cudaSuccess ? status : cudaStreamSynchronize(nullptr);
}

extern "C" int from_device(double* device_x, double* x, int n) {
  const cudaError_t copied = cudaMemcpy(x, device_x, n * sizeof(double), cudaMemcpyDeviceToHost);
  return copied != cudaSuccess ? copied : cudaFree(device_x);
}

extern "C" int scale_on_gpu(double* x, double factor, int n) {
  double* device_x = nullptr;
  int status = to_device(x, n, &device_x);
  if (status == cudaSuccess) status = launch_scale(device_x, factor, n, nullptr);
  return status != cudaSuccess ? status : from_device(device_x, x, n);
}
