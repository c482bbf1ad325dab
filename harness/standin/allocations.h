#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cuda_runtime_api.h"

// All of these need the lock that runtime_call holds.
namespace standin {

struct Allocation {
  cudaMemoryType type = cudaMemoryTypeUnregistered;
  int device = 0;
  char* start = nullptr;
  std::size_t bytes = 0;
  char* pages =
      nullptr;  // null for a __device__ variable or registered memory, which the stand-in did not map
  std::size_t page_bytes = 0;
  unsigned long long id = 0;  // never used twice

  [[nodiscard]] bool holds(const void* pointer, std::size_t count) const {
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(start);
    return offset <= bytes && count <= bytes - offset;
  }
};

// Has type cudaMemoryTypeUnregistered for ordinary host memory.
Allocation allocation_at(const void* pointer);

void release_all(int device);

// Device memory faults on any touch, except while one of these lives.
class DeviceAccess {
 public:
  DeviceAccess();  // all of it
  DeviceAccess(const void* pointer, std::size_t bytes);
  DeviceAccess(const DeviceAccess&) = delete;
  DeviceAccess& operator=(const DeviceAccess&) = delete;
  ~DeviceAccess();

 private:
  void open(char* pages, std::size_t bytes);
  std::vector<std::pair<char*, std::size_t>> opened_;
};

}  // namespace standin
