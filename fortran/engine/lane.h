#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <cstddef>
#include <span>

namespace fcuda::engine {

// A stream of the engine's own, with events to follow its progress.
struct Queue {
  static constexpr std::size_t depth = 8;
  cudaStream_t stream = nullptr;
  cudaStream_t stream2 = nullptr;
  std::array<cudaEvent_t, depth> events{};
};

// All that one staged transfer needs, lent to one thread at a time.
class Lane {
 public:
  enum Purpose : std::size_t { uploads, downloads, kernels };

  // Takes a free lane or makes one. Beyond the limit on pinned memory a lane is pageable: slow, but right.
  Lane();
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane();

  // The staging memory for uploads or for downloads.
  [[nodiscard]] std::span<char> ring(Purpose purpose);
  [[nodiscard]] bool is_pinned() const;
  // On the current device.
  [[nodiscard]] Queue& queue(Purpose purpose);
  // After a failure, work may still be in flight to memory that is about to be reused.
  void abandon_work();

  struct Resources;

 private:
  Resources* resources_;
};

}  // namespace fcuda::engine
