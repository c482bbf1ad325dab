__device__ char text[64];
__device__ int trimmed[8];

__global__ void measure(int width) {
  int length = width;
  while (length > 0 && text[threadIdx.x * width + length - 1] == ' ') --length;
  trimmed[threadIdx.x] = length;
}

extern "C" int measure_on_gpu(const char* names, int width, int count, int* lengths) {
  cudaError_t status = cudaMemcpyToSymbol(text, names, static_cast<size_t>(width) * count);
  if (status == cudaSuccess) measure<<<1, count>>>(width);
  return status != cudaSuccess ? status : cudaMemcpyFromSymbol(lengths, trimmed, count * sizeof(int));
}
