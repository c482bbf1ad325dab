#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/system_error.h>

struct Scale {
  double factor;
  __host__ __device__ void operator()(double& x) const { x *= factor; }
};

// Thrust throws, and Fortran cannot catch.
extern "C" int thrust_scale(double* device_x, double factor, int n) try {
  thrust::for_each(thrust::device, device_x, device_x + n, Scale{factor});
  return cudaSuccess;
} catch (const thrust::system_error& error) {
  return error.code().value();
}
