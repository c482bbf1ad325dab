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

std::size_t l2_bytes() { return 0; }
#else
bool is_stand_in() { return false; }

std::size_t l2_bytes() {
  int bytes = 0;
  require(cudaDeviceGetAttribute(&bytes, cudaDevAttrL2CacheSize, 0));
  return bytes;
}
#endif

void create_context() { require(cudaFree(nullptr)); }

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
