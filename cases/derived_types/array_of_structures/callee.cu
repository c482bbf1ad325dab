struct Particle {
  double speed;
  int kind;
};

__global__ void push(Particle* p, double factor, int n) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n && p[i].kind == 1) p[i].speed *= factor;
}

extern "C" int launch_push(Particle* particles, double factor, int n) {
  push<<<(n + 255) / 256, 256>>>(particles, factor, n);
  return cudaGetLastError();
}
