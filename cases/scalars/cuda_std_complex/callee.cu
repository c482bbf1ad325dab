#include <cuda/std/complex>

using Complex = cuda::std::complex<double>;

__device__ Complex squared;

__global__ void multiply(Complex z) { squared = z * z; }

extern "C" int square_on_gpu(const double* z, double* square) {
  multiply<<<1, 1>>>(Complex(z[0], z[1]));
  const cudaError_t launched = cudaGetLastError();
  return launched != cudaSuccess ? launched : cudaMemcpyFromSymbol(square, squared, sizeof(Complex));
}
