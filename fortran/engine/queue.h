#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <cstddef>

namespace fcuda::engine {

// A stream of the engine's own on the current device, borrowed for the life of this object, and the progress
// of its work.
class Queue {
 public:
  static constexpr std::size_t depth = 8;

  Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  // Waits for work that a failure left behind, since the memory that it uses is about to be reused.
  ~Queue();

  [[nodiscard]] cudaStream_t stream() const { return parts_.stream; }
  // Marks the work so far with `progress`. At most `depth` marks may be pending.
  void mark(std::size_t progress);
  void poll();
  // The progress of the last mark that the GPU had passed at the last poll, or 0.
  [[nodiscard]] std::size_t reached() const { return reached_; }
  [[nodiscard]] std::size_t pending() const { return marks_ - passed_; }

  struct Parts {
    cudaStream_t stream = nullptr;
    std::array<cudaEvent_t, depth> events{};
  };

 private:
  int device_;
  Parts parts_;
  std::array<std::size_t, depth> progress_{};
  std::size_t marks_ = 0;
  std::size_t passed_ = 0;
  std::size_t reached_ = 0;
};

}  // namespace fcuda::engine
