#include "standin/context.h"

#include <array>
#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "cuda.h"
#include "standin/allocations.h"
#include "standin/streams.h"

// A device's primary context. Its id is 0 until it is first used, and after a reset.
struct CUctx_st {
  std::atomic<unsigned long long> id = 0;
};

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
std::array<CUctx_st, device_count> contexts;
thread_local CUcontext current = nullptr;
thread_local std::vector<CUcontext> below_current;

int selected_device() { return current != nullptr ? static_cast<int>(current - contexts.data()) : 0; }

CUcontext started(int device) {
  static std::atomic<unsigned long long> last_id = 0;
  CUctx_st& context = contexts.at(device);
  if (unsigned long long unused = 0; context.id == 0) context.id.compare_exchange_strong(unused, ++last_id);
  return &context;
}

}  // namespace

cudaError_t runtime_call(const std::function<cudaError_t()>& body) {
  const std::scoped_lock held(lock);
  cudaError_t error = sticky_error == cudaSuccess ? body() : sticky_error;
  if (sticky_error != cudaSuccess) error = sticky_error;
  if (error != cudaSuccess && error != cudaErrorNotReady) last_error = error;
  return error;
}

void poison_context(cudaError_t error) { sticky_error = error; }

int current_device() {
  current = started(selected_device());
  return selected_device();
}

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
  *device = standin::selected_device();
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  return standin::runtime_call([=] {
    if (device < 0 || device >= standin::device_count) return cudaErrorInvalidDevice;
    standin::current = standin::started(device);
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceReset() {
  return standin::runtime_call([] {
    const int device = standin::selected_device();
    standin::destroy_streams_and_events(device);
    standin::release_all(device);
    standin::contexts.at(device).id = 0;
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int /*device*/) {
  *value = 1;
  return attribute == cudaDevAttrConcurrentManagedAccess ? cudaSuccess : cudaErrorInvalidValue;
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  *context = standin::current;
  return CUDA_SUCCESS;
}

CUresult cuCtxGetId(CUcontext context, unsigned long long* id) {
  if (context == nullptr) context = standin::current;
  if (context == nullptr) return CUDA_ERROR_INVALID_CONTEXT;
  *id = context->id;
  return *id != 0 ? CUDA_SUCCESS : CUDA_ERROR_CONTEXT_IS_DESTROYED;
}

CUresult cuCtxPushCurrent(CUcontext context) {
  standin::below_current.push_back(std::exchange(standin::current, context));
  return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  *context = std::exchange(standin::current, standin::below_current.back());
  standin::below_current.pop_back();
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* is_active) {
  *flags = 0;
  *is_active = standin::contexts.at(device).id != 0 ? 1 : 0;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  *context = standin::started(device);
  return CUDA_SUCCESS;
}
