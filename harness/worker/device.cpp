#include "worker/device.h"

#include <cuda_runtime_api.h>

#include <stdexcept>

namespace fcuda::device {
namespace {

void require(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(error_text(status));
}

}  // namespace

#ifdef FCUDA_STANDIN
bool is_stand_in() { return true; }

Description describe() { return {}; }
#else
bool is_stand_in() { return false; }

Description describe() {
  require(cudaFree(nullptr));
  cudaDeviceProp properties{};
  require(cudaGetDeviceProperties(&properties, 0));
  int version = 0;
  require(cudaDriverGetVersion(&version));
  int mode = 0;
  require(cudaDeviceGetAttribute(&mode, cudaDevAttrComputeMode, 0));
  return {properties.name,
          "CUDA " + std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10),
          static_cast<std::size_t>(properties.l2CacheSize), mode != cudaComputeModeDefault};
}
#endif

std::size_t free_bytes() {
  std::size_t available = 0;
  std::size_t total = 0;
  require(cudaMemGetInfo(&available, &total));
  return available;
}

std::string error_text(int status) {
  const auto error = static_cast<cudaError_t>(status);
  return std::string(cudaGetErrorName(error)) + " (" + cudaGetErrorString(error) + ")";
}

int settle() {
  const cudaError_t waited = cudaDeviceSynchronize();
  const cudaError_t last = cudaGetLastError();
  return waited != cudaSuccess ? waited : last;
}

}  // namespace fcuda::device
