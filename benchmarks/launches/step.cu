__global__ void step(int* counter) { ++*counter; }

extern "C" int launch_step(int* counter, cudaStream_t stream) {
  step<<<1, 1, 0, stream>>>(counter);
  return cudaGetLastError();
}
