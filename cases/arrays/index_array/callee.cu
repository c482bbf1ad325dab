#include <cstring>

struct Gather {
  double values[8];
  int picks[8];
};

__device__ double results[8];

__global__ void gather(Gather task) { results[threadIdx.x] = task.values[task.picks[threadIdx.x] - 1]; }

extern "C" int gather_on_gpu(const double* values, const int* picks, double* gathered) {
  Gather task{};
  std::memcpy(task.values, values, sizeof task.values);
  std::memcpy(task.picks, picks, sizeof task.picks);
  gather<<<1, 8>>>(task);
  const cudaError_t launched = cudaGetLastError();
  return launched != cudaSuccess ? launched : cudaMemcpyFromSymbol(gathered, results, sizeof results);
}
