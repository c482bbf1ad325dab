#include "standin/context.h"

#include <array>
#include <mutex>
#include <utility>

namespace standin {
namespace {

// Two, so that code which mixes up its devices can be caught.
constexpr int device_count = 2;

struct ErrorText {
  cudaError_t error;
  const char* name;
  const char* text;
};

constexpr std::array<ErrorText, 12> error_texts{{
    {cudaSuccess, "cudaSuccess", "no error"},
    {cudaErrorInvalidValue, "cudaErrorInvalidValue", "invalid argument"},
    {cudaErrorMemoryAllocation, "cudaErrorMemoryAllocation", "out of memory"},
    {cudaErrorInvalidConfiguration, "cudaErrorInvalidConfiguration", "invalid configuration argument"},
    {cudaErrorInvalidPitchValue, "cudaErrorInvalidPitchValue", "invalid pitch argument"},
    {cudaErrorInvalidMemcpyDirection, "cudaErrorInvalidMemcpyDirection", "invalid copy direction for memcpy"},
    {cudaErrorInvalidDevice, "cudaErrorInvalidDevice", "invalid device ordinal"},
    {cudaErrorNoKernelImageForDevice, "cudaErrorNoKernelImageForDevice",
     "no kernel image is available for execution on the device"},
    {cudaErrorInvalidResourceHandle, "cudaErrorInvalidResourceHandle", "invalid resource handle"},
    {cudaErrorNotReady, "cudaErrorNotReady", "device not ready"},
    {cudaErrorIllegalAddress, "cudaErrorIllegalAddress", "an illegal memory access was encountered"},
    {cudaErrorHostMemoryAlreadyRegistered, "cudaErrorHostMemoryAlreadyRegistered",
     "part or all of the requested memory range is already mapped"},
}};

ErrorText describe(cudaError_t error) {
  for (const auto& entry : error_texts) {
    if (entry.error == error) return entry;
  }
  return {error, "unrecognized error code", "unrecognized error code"};
}

std::mutex lock;
cudaError_t sticky_error = cudaSuccess;
thread_local cudaError_t last_error = cudaSuccess;
thread_local int selected_device = 0;

}  // namespace

cudaError_t runtime_call(const std::function<cudaError_t()>& body) {
  const std::scoped_lock held(lock);
  cudaError_t error = sticky_error == cudaSuccess ? body() : sticky_error;
  if (sticky_error != cudaSuccess) error = sticky_error;
  if (error != cudaSuccess && error != cudaErrorNotReady) last_error = error;
  return error;
}

void poison_context(cudaError_t error) { sticky_error = error; }

int current_device() { return selected_device; }

}  // namespace standin

cudaError_t cudaPeekAtLastError() {
  return standin::runtime_call([] { return standin::last_error; });
}

cudaError_t cudaGetLastError() {
  cudaPeekAtLastError();
  return std::exchange(standin::last_error, cudaSuccess);
}

const char* cudaGetErrorName(cudaError_t error) { return standin::describe(error).name; }

const char* cudaGetErrorString(cudaError_t error) { return standin::describe(error).text; }

cudaError_t cudaGetDeviceCount(int* count) {
  *count = standin::device_count;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = standin::selected_device;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  return standin::runtime_call([=] {
    if (device < 0 || device >= standin::device_count) return cudaErrorInvalidDevice;
    standin::selected_device = device;
    return cudaSuccess;
  });
}
