#pragma once

#include <gmock/gmock.h>
#include <sys/mman.h>

#include <random>
#include <span>

#include "failure.h"
#include "fake_openmp.h"
#include "transfer.h"

namespace fcuda::engine {

using Values = std::vector<std::int64_t>;

inline Values random_values(std::size_t count) {
  static std::mt19937_64 random(1);
  Values values(count);
  for (auto& value : values) value = static_cast<std::int64_t>(random());
  return values;
}

// Thresholds so low, and threads so many, that small arrays on two cores reach every route.
inline Tuning small_tuning(std::size_t threads) {
  return {.unasked_bytes = 256,
          .compared_upload_bytes = 1 * KiB,
          .pocket_upload_bytes = 4 * KiB,
          .pocket_work_bytes = 16 * KiB,
          .least_ring_download_bytes = 2 * KiB,
          .lone_download_bytes = 32 * KiB,
          .least_shared_work = 32 * KiB,
          .team_part_bytes = 64 * KiB,
          .team_round_bytes = 24 * KiB,
          .long_upload_bytes = 1 * MiB,
          .least_threads_for_shared_cache = 4,
          .patience_for_each_mib = std::chrono::seconds(20),
          .most_threads = threads,
          .cpu_share = 16,
          .keeps_to_cores = false};
}

// Memory of its own pages, as a large allocatable array has.
class Mapping {
 public:
  explicit Mapping(std::size_t count) : bytes(count * sizeof(std::int64_t)) { map(nullptr, bytes, 0); }
  ~Mapping() { munmap(data, bytes); }

  // What deallocating and allocating again does, to the bytes from `offset` on.
  void renew_pages(std::size_t offset = 0) { map(chars() + offset, bytes - offset, MAP_FIXED); }
  [[nodiscard]] char* chars() const { return reinterpret_cast<char*>(data); }
  [[nodiscard]] std::span<std::int64_t> values() const { return {data, bytes / sizeof(std::int64_t)}; }

  std::int64_t* data = nullptr;
  std::size_t bytes;

 private:
  void map(char* where, std::size_t count, int flags) {
    void* mapped = mmap(where, count, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    if (mapped == MAP_FAILED) throw std::bad_alloc();
    if (where == nullptr) data = static_cast<std::int64_t*>(mapped);
  }
};

// Plain CUDA, to check the engine against.
class DeviceValues {
 public:
  explicit DeviceValues(const Values& values) : count_(values.size()) {
    check(cudaMalloc(reinterpret_cast<void**>(&data), bytes()));
    set(values);
  }
  ~DeviceValues() { cudaFree(data); }

  void set(const Values& values) const {
    check(cudaMemcpy(data, values.data(), bytes(), cudaMemcpyHostToDevice));
    check(cudaDeviceSynchronize());
  }
  // Through a stream that waits for nothing, so only data that has arrived is seen.
  [[nodiscard]] Values get() const {
    Values values(count_);
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    check(cudaMemcpyAsync(values.data(), data, bytes(), cudaMemcpyDeviceToHost, stream));
    check(cudaStreamSynchronize(stream));
    check(cudaStreamDestroy(stream));
    return values;
  }
  [[nodiscard]] std::size_t bytes() const { return count_ * sizeof(std::int64_t); }

  char* data = nullptr;

 private:
  std::size_t count_;
};

inline StridedData data_of(std::span<std::int64_t> values) {
  return StridedData(contiguous_layout(values.data(), values.size(), sizeof(std::int64_t)));
}

template <class Body>
std::string failure_of(Body body) {
  try {
    body();
  } catch (const Failure& failure) {
    return failure.what();
  }
  return "no failure";
}

}  // namespace fcuda::engine
