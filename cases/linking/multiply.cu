__device__ double multiply(double x, double factor) { return x * factor; }
