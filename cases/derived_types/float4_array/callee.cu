__global__ void weigh(float4* bodies) {
  const float4 body = bodies[threadIdx.x];
  bodies[threadIdx.x].w = body.x + body.y + body.z;
}

// void*, so that the host compiler assumes no alignment.
extern "C" int weigh_on_gpu(void* bodies, int n) {
  float4* on_device = nullptr;
  cudaError_t status = cudaMalloc(&on_device, n * sizeof(float4));
  if (status == cudaSuccess)
    status = cudaMemcpy(on_device, bodies, n * sizeof(float4), cudaMemcpyHostToDevice);
  if (status == cudaSuccess) weigh<<<1, n>>>(on_device);
  if (status == cudaSuccess)
    status = cudaMemcpy(bodies, on_device, n * sizeof(float4), cudaMemcpyDeviceToHost);
  cudaFree(on_device);
  return status;
}
