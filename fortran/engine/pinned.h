#pragma once

#include <cstddef>

namespace fcuda::engine {

// Pinned host memory, which a kernel can reach at the same address. Copies of it name the same memory.
class Pinned {
 public:
  // Throws a Failure if there is none to be had.
  explicit Pinned(std::size_t size);
  // Waits for the device, as cudaFreeHost does.
  void free() const;

  char* data = nullptr;
  std::size_t bytes;

 private:
  bool pin_huge_pages();

  void* mapping_ = nullptr;
};

}  // namespace fcuda::engine
