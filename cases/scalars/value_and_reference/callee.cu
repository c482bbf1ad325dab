__device__ double new_position;

__global__ void step(double position, double velocity, int steps) {
  new_position = position + velocity * steps;
}

// A dummy with `value` is a plain parameter here; one without is a pointer.
extern "C" int advance(double velocity, int steps, double* position, int* calls) {
  *calls += 1;
  step<<<1, 1>>>(*position, velocity, steps);
  const cudaError_t launched = cudaGetLastError();
  return launched != cudaSuccess ? launched : cudaMemcpyFromSymbol(position, new_position, sizeof(double));
}
