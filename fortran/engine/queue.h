#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <cstddef>
#include <utility>

namespace fcuda::engine {

// A stream of the engine's own on the current device, borrowed for the life of this object, and the progress
// of its work.
class Queue {
 public:
  static constexpr std::size_t depth = 8;

  // A blocking stream is ordered against the default stream.
  explicit Queue(bool is_blocking = false);
  // For work in the user's stream.
  explicit Queue(cudaStream_t users_own) : Queue() { stream_ = users_own; }
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  // Waits for work that a failure left behind, since the memory that it uses is about to be reused.
  ~Queue();

  [[nodiscard]] cudaStream_t stream() const { return stream_; }
  // Marks the work so far with `progress`. At most `depth` marks may be pending.
  void mark(std::size_t progress);
  void poll();
  // The progress of the last mark that the GPU had passed at the last poll, or 0.
  [[nodiscard]] std::size_t reached() const { return reached_; }
  [[nodiscard]] std::size_t pending() const { return marks_ - passed_; }

  // Waits for all that a copy in the user's stream would wait for. For a blocking stream that includes the
  // default stream's work, which cudaStreamSynchronize leaves out.
  static void wait_for_earlier_work(cudaStream_t stream);

  using Shelf = std::pair<unsigned long long, bool>;  // the context's id, and whether it is blocking
  struct Parts {
    cudaStream_t stream = nullptr;
    std::array<cudaEvent_t, depth> events{};
  };

 private:
  cudaError_t wait_through_event(cudaStream_t stream) const;

  Shelf shelf_;
  Parts parts_;
  cudaStream_t stream_;
  std::array<std::size_t, depth> progress_{};
  std::size_t marks_ = 0;
  std::size_t passed_ = 0;
  std::size_t reached_ = 0;
};

}  // namespace fcuda::engine
