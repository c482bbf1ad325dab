#pragma once

#include <cuda_runtime_api.h>

#include <atomic>
#include <thread>
#include <vector>

#include "byte_copy.h"

// Times a pinned upload while threads copy as many other bytes, with the module's own copy routine.
// Neither waits for the other, so all that the upload loses is due to sharing the host's memory.
class LoadedLink {
 public:
  LoadedLink() {
    cudaEventCreate(&start_);
    cudaEventCreate(&end_);
  }

  cudaError_t upload(void* device, const void* pinned, const void* ordinary, std::size_t bytes) {
    std::atomic<std::size_t> ready = 0;
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> copiers;
    while (copiers.size() < threads) {
      copiers.emplace_back([&] {
        for (++ready; ready <= threads;) std::this_thread::yield();
        for (std::size_t at = next.fetch_add(piece); at < bytes; at = next.fetch_add(piece)) {
          fcuda::engine::copy_runs(ring_.data() + at % ring_.size(), 0,
                                   static_cast<const char*>(ordinary) + at, 0, piece, 1,
                                   fcuda::engine::Stores::streaming);
        }
      });
    }
    while (ready < threads) std::this_thread::yield();
    cudaEventRecord(start_);
    const cudaError_t queued = cudaMemcpyAsync(device, pinned, bytes, cudaMemcpyHostToDevice);
    cudaEventRecord(end_);
    ++ready;
    return queued != cudaSuccess ? queued : cudaEventSynchronize(end_);
  }

  [[nodiscard]] double seconds() const {
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start_, end_);
    return milliseconds / 1e3;
  }

 private:
  static constexpr std::size_t threads = 11;
  static constexpr std::size_t piece = std::size_t{128} << 10;

  std::vector<char> ring_ = std::vector<char>(std::size_t{30} << 20);
  cudaEvent_t start_ = nullptr;
  cudaEvent_t end_ = nullptr;
};
