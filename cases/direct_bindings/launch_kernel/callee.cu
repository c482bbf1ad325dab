__global__ void scale(double* x, double factor) { x[threadIdx.x] *= factor; }

extern "C" const void* scale_kernel_address() { return reinterpret_cast<const void*>(scale); }
