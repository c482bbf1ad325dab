#include "arrival.h"

#include <atomic>
#include <chrono>

#include "failure.h"
#include "tuning.h"

namespace fcuda::engine {

Arrival::Arrival(const Staging& pocket, cudaStream_t stream, std::size_t bytes) : stream_(stream) {
  if (!pocket.is_pinned() || bytes > 2 * MiB) return;
  std::uint32_t& word = pocket.spare_word();
  std::atomic_ref<std::uint32_t>(word).store(0, std::memory_order_relaxed);
  if (driver().write_value(stream, reinterpret_cast<CUdeviceptr>(&word), 1, 0) == CUDA_SUCCESS) word_ = &word;
}

bool Arrival::wait() const {
  if (word_ != nullptr) {
    // After this it is behind a long kernel or a failed one, and CUDA's own wait knows what to do.
    const auto patience = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
    do {
      if (std::atomic_ref<std::uint32_t>(*word_).load(std::memory_order_acquire) != 0) return true;
    } while (std::chrono::steady_clock::now() < patience);
  }
  check(cudaStreamSynchronize(stream_));
  return false;
}

}  // namespace fcuda::engine
