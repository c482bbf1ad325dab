#pragma once

#include <cstddef>

namespace fcuda::engine {

// Memory from cudaMalloc on the current device, which is kept for reuse when the block dies.
// Plain cudaMalloc, not a CUDA memory pool, because CUDA-aware MPI can share only that between processes.
class PoolBlock {
 public:
  explicit PoolBlock(std::size_t bytes);
  PoolBlock(const PoolBlock&) = delete;
  PoolBlock& operator=(const PoolBlock&) = delete;
  // No work on the GPU may still use the block.
  ~PoolBlock();

  [[nodiscard]] char* address() const { return address_; }

 private:
  int device_;
  std::size_t bytes_;
  char* address_ = nullptr;
};

// Gives what is kept, on every device, back to CUDA.
void trim_pool();

}  // namespace fcuda::engine
