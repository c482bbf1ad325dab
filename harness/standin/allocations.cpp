#include "standin/allocations.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "cuda_runtime.h"
#include "standin/context.h"
#include "standin/streams.h"

namespace standin {
namespace {

// Small enough to exhaust in a test; pages cost nothing until they are touched.
constexpr std::size_t device_capacity = std::size_t{8} << 30;
constexpr std::size_t cuda_alignment = 256;

struct Heap {
  std::map<const void*, Allocation> allocations;
  std::map<int, std::size_t> used;
  unsigned long long last_id = 0;
};

Heap& heap() {
  static auto* const all = new Heap;
  return *all;
}

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

std::size_t round_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

cudaError_t allocate(void** pointer, std::size_t bytes, cudaMemoryType type) {
  if (pointer == nullptr) return cudaErrorInvalidValue;
  *pointer = nullptr;
  if (bytes == 0) return cudaSuccess;
  const bool on_device = type == cudaMemoryTypeDevice;
  if (bytes > device_capacity - (on_device ? heap().used[current_device()] : 0))
    return cudaErrorMemoryAllocation;

  // The allocation ends against a page that always faults.
  const std::size_t page_bytes = round_up(bytes, page_size());
  void* mapped = mmap(nullptr, page_bytes + page_size(), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) return cudaErrorMemoryAllocation;
  char* pages = static_cast<char*>(mapped);
  // Memory that was unmapped while it was registered must not hide the new allocation.
  std::erase_if(heap().allocations, [&](const auto& entry) {
    return entry.second.start < pages + page_bytes && pages < entry.second.start + entry.second.bytes;
  });
  std::memset(pages, 0xCD, std::min<std::size_t>(page_bytes, 1 << 16));  // new memory is not zero
  mprotect(pages + page_bytes, page_size(), PROT_NONE);
  if (on_device) mprotect(pages, page_bytes, PROT_NONE);

  char* start = pages + page_bytes - round_up(bytes, cuda_alignment);
  heap().allocations[start] = {type, current_device(), start, bytes, pages, page_bytes, ++heap().last_id};
  if (on_device) heap().used[current_device()] += bytes;
  *pointer = start;
  return cudaSuccess;
}

cudaError_t release(void* pointer, cudaMemoryType type) {
  current_device();
  if (pointer == nullptr) return cudaSuccess;
  const Allocation found = allocation_at(pointer);
  if (found.type == cudaMemoryTypeManaged && type == cudaMemoryTypeDevice) type = found.type;
  if (found.type != type || found.start != pointer || found.pages == nullptr) return cudaErrorInvalidValue;
  finish_all_devices();
  munmap(found.pages, found.page_bytes + page_size());
  if (type == cudaMemoryTypeDevice) heap().used[found.device] -= found.bytes;
  heap().allocations.erase(pointer);
  return cudaSuccess;
}

}  // namespace

Allocation allocation_at(const void* pointer) {
  const auto after = heap().allocations.upper_bound(pointer);
  if (after == heap().allocations.begin()) return {};
  const Allocation& before = std::prev(after)->second;
  // A mapping has padding, so one past its end still belongs to it. Other memory has neighbours.
  return before.holds(pointer, before.pages != nullptr ? 0 : 1) ? before : Allocation{};
}

void release_all(int device) {
  for (const auto& [start, allocation] : std::map(heap().allocations)) {
    if (allocation.device != device) continue;
    if (allocation.pages != nullptr) release(allocation.start, allocation.type);
    heap().allocations.erase(start);
  }
}

DeviceAccess::DeviceAccess() {
  for (const auto& [start, allocation] : heap().allocations) {
    if (allocation.type == cudaMemoryTypeDevice) open(allocation.pages, allocation.page_bytes);
  }
}

DeviceAccess::DeviceAccess(const void* pointer, std::size_t bytes) {
  const Allocation found = allocation_at(pointer);
  if (found.type != cudaMemoryTypeDevice || found.pages == nullptr) return;
  const auto offset = static_cast<std::size_t>(static_cast<const char*>(pointer) - found.pages);
  const std::size_t first = offset / page_size() * page_size();
  open(found.pages + first, offset + bytes - first);
}

void DeviceAccess::open(char* pages, std::size_t bytes) {
  if (pages == nullptr) return;
  mprotect(pages, bytes, PROT_READ | PROT_WRITE);
  opened_.emplace_back(pages, bytes);
}

DeviceAccess::~DeviceAccess() {
  for (const auto& [pages, bytes] : opened_) mprotect(pages, bytes, PROT_NONE);
}

void* symbol_address(const void* symbol, std::size_t bytes) {
  char* start = static_cast<char*>(const_cast<void*>(symbol));
  runtime_call([&] {
    heap().allocations.try_emplace(start, Allocation{cudaMemoryTypeDevice, current_device(), start, bytes,
                                                     nullptr, 0, ++heap().last_id});
    return cudaSuccess;
  });
  return start;
}

}  // namespace standin

using namespace standin;

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
  return runtime_call([&] { return allocate(pointer, bytes, cudaMemoryTypeDevice); });
}

cudaError_t cudaMallocManaged(void** pointer, std::size_t bytes, unsigned /*flags*/) {
  return runtime_call([&] { return allocate(pointer, bytes, cudaMemoryTypeManaged); });
}

cudaError_t cudaFree(void* pointer) {
  return runtime_call([&] { return release(pointer, cudaMemoryTypeDevice); });
}

cudaError_t cudaMallocHost(void** pointer, std::size_t bytes) {
  return runtime_call([&] { return allocate(pointer, bytes, cudaMemoryTypeHost); });
}

cudaError_t cudaHostAlloc(void** pointer, std::size_t bytes, unsigned /*flags*/) {
  return cudaMallocHost(pointer, bytes);
}

cudaError_t cudaHostRegister(void* pointer, std::size_t bytes, unsigned /*flags*/) {
  return runtime_call([&] {
    char* const start = static_cast<char*>(pointer);
    if (allocation_at(start).type != cudaMemoryTypeUnregistered ||
        heap().allocations.lower_bound(start) != heap().allocations.lower_bound(start + bytes)) {
      return cudaErrorHostMemoryAlreadyRegistered;
    }
    heap().allocations[start] = {cudaMemoryTypeHost, current_device(), start, bytes, nullptr, 0,
                                 ++heap().last_id};
    return cudaSuccess;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return runtime_call([&] {
    const Allocation found = allocation_at(pointer);
    if (found.type != cudaMemoryTypeHost || found.start != pointer || found.pages != nullptr)
      return cudaErrorInvalidValue;
    heap().allocations.erase(pointer);
    return cudaSuccess;
  });
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned /*flags*/) {
  return runtime_call([&] {
    if (allocation_at(host).type != cudaMemoryTypeHost) return cudaErrorInvalidValue;
    *device = host;
    return cudaSuccess;
  });
}

cudaError_t cudaMallocPitch(void** pointer, std::size_t* pitch, std::size_t width, std::size_t height) {
  *pitch = round_up(width, 2 * cuda_alignment);
  return cudaMalloc(pointer, *pitch * height);
}

cudaError_t cudaFreeHost(void* pointer) {
  return runtime_call([&] { return release(pointer, cudaMemoryTypeHost); });
}

cudaError_t cudaMemGetInfo(std::size_t* available, std::size_t* total) {
  return runtime_call([&] {
    *total = device_capacity;
    *available = device_capacity - heap().used[current_device()];
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return runtime_call([&] {
    const Allocation found = allocation_at(pointer);
    void* address = const_cast<void*>(pointer);
    *attributes = {found.type, found.device, found.type != cudaMemoryTypeUnregistered ? address : nullptr,
                   found.type != cudaMemoryTypeDevice ? address : nullptr};
    return cudaSuccess;
  });
}
