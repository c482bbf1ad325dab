#include <atomic>
#include <string_view>

#include "cuda.h"
#include "standin/allocations.h"
#include "standin/context.h"
#include "standin/streams.h"

using namespace standin;

// NOLINTBEGIN(performance-no-int-to-ptr): the driver's addresses are integers
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values,
                                CUdeviceptr pointer) {
  return static_cast<CUresult>(runtime_call([&] {
    const Allocation found = allocation_at(reinterpret_cast<void*>(pointer));
    const bool is_managed = found.type == cudaMemoryTypeManaged;
    for (unsigned i = 0; i < count; ++i) {
      const auto give = [&]<class Value>(CUpointer_attribute attribute, Value value) {
        if (attributes[i] == attribute) *static_cast<Value*>(values[i]) = value;
      };
      give(CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
           static_cast<unsigned>(is_managed ? cudaMemoryTypeDevice : found.type));
      give(CU_POINTER_ATTRIBUTE_BUFFER_ID, found.id);
      give(CU_POINTER_ATTRIBUTE_IS_MANAGED, is_managed);
      give(CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, found.device);
      give(CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, found.start);
      give(CU_POINTER_ATTRIBUTE_RANGE_SIZE, found.bytes);
    }
    return cudaSuccess;
  }));
}

CUresult cuStreamWriteValue32(CUstream stream, CUdeviceptr address, std::uint32_t value, unsigned /*flags*/) {
  return static_cast<CUresult>(runtime_call([&] {
    auto* const word = reinterpret_cast<std::uint32_t*>(address);
    if (allocation_at(word).type != cudaMemoryTypeHost) return cudaErrorInvalidValue;
    return enqueue(stream, [=] { std::atomic_ref<std::uint32_t>(*word).store(value); });
  }));
}
// NOLINTEND(performance-no-int-to-ptr)

cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long /*flags*/) {
  const auto offer = [&](std::string_view known, auto* address) {
    if (known == name) *function = reinterpret_cast<void*>(address);
  };
  *function = nullptr;
  offer("cuCtxGetCurrent", cuCtxGetCurrent);
  offer("cuCtxGetId", cuCtxGetId);
  offer("cuCtxPushCurrent", cuCtxPushCurrent);
  offer("cuCtxPopCurrent", cuCtxPopCurrent);
  offer("cuDevicePrimaryCtxGetState", cuDevicePrimaryCtxGetState);
  offer("cuDevicePrimaryCtxRetain", cuDevicePrimaryCtxRetain);
  offer("cuPointerGetAttributes", cuPointerGetAttributes);
  offer("cuStreamWriteValue32", cuStreamWriteValue32);
  return cudaSuccess;
}
