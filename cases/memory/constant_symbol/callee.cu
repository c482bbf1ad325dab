__constant__ double coefficients[2];

__global__ void line(double* x) { x[threadIdx.x] = coefficients[0] * x[threadIdx.x] + coefficients[1]; }

extern "C" int set_coefficients(const double* values) {
  return cudaMemcpyToSymbol(coefficients, values, sizeof coefficients);
}

extern "C" int launch_line(double* device_x, int n) {
  line<<<1, n>>>(device_x);
  return cudaGetLastError();
}
