#include <cuda_runtime_api.h>
#include <cstddef>
#include <cstring>
#include "scale.h"

// The data goes through pinned memory, and a host function in the stream hands it on.
static struct {
  void* pinned;
  double* x;
  size_t bytes;
} pending;

static void deliver(void* /*unused*/) { std::memcpy(pending.x, pending.pinned, pending.bytes); }

extern "C" int queue_download(const double* device_x, double* x, int n) {
  pending.x = x;
  pending.bytes = n * sizeof(double);
  int status = pending.pinned == nullptr ? cudaMallocHost(&pending.pinned, pending.bytes) : cudaSuccess;
  if (status == cudaSuccess) status = launch_pause(nullptr);
  if (status == cudaSuccess)
    status = cudaMemcpyAsync(pending.pinned, device_x, pending.bytes, cudaMemcpyDeviceToHost);
  return status != cudaSuccess ? status : cudaLaunchHostFunc(nullptr, deliver, nullptr);
}
