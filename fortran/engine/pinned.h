#pragma once

#include <cstddef>
#include <optional>

#include "registration.h"

namespace fcuda::engine {

// New host memory that is pinned, and that a kernel can reach at the same address. The engine maps it itself:
// that is quicker than cudaHostAlloc, gives huge pages, and keeps the values through cudaDeviceReset.
// Copies of it name the same memory.
class Pinned {
 public:
  enum class Use {
    array,    // the user's, which a child process inherits
    staging,  // the engine's own
    overflow  // the engine's own and not pinned after all, for when there is too much of that
  };

  // Throws a Failure if there is none to be had.
  Pinned(std::size_t size, Use use);
  void free() const;
  // All that freeing takes for an overflow.
  void unmap() const;

  // False if it never was, or after cudaDeviceReset.
  [[nodiscard]] bool is_pinned() const { return context_ && context_->is_alive(); }

  char* data = nullptr;
  std::size_t bytes;

 private:
  void map(Use use);
  void pin();

  std::optional<Context> context_;
  std::optional<Registration> registration_;
  void* mapping_ = nullptr;  // null if it is cudaHostAlloc's
  std::size_t mapped_bytes_ = 0;
};

}  // namespace fcuda::engine
