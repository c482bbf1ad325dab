// Memory and checks for the GPU benchmarks. Memory lives until the worker ends.
#pragma once

#include <cuda_runtime_api.h>
#include <fcuda/bench.h>

#include <algorithm>

extern "C" int count_differences(const void* a, const void* b, std::size_t bytes, unsigned* differences);

class Buffers {
 public:
  explicit Buffers(fcuda::Bench& bench) : bench_(bench) {}

  void require(int status) const { bench_.require_cuda_success(status); }

  template <class T>
  [[nodiscard]] T* device(std::size_t count) const {
    void* address = nullptr;
    require(cudaMalloc(&address, count * sizeof(T)));
    return static_cast<T*>(address);
  }

  template <class T>
  [[nodiscard]] T* device_copy_of(std::span<T> values) const {
    T* address = device<T>(values.size());
    require(cudaMemcpy(address, values.data(), values.size_bytes(), cudaMemcpyHostToDevice));
    require(cudaDeviceSynchronize());
    return address;
  }

  template <class T>
  [[nodiscard]] std::span<T> pinned_copy_of(std::span<T> values) const {
    void* address = nullptr;
    require(cudaMallocHost(&address, values.size_bytes()));
    T* pinned = static_cast<T*>(address);
    bench_.in_parallel(values.size(), [&](std::size_t first, std::size_t end) {
      std::copy(values.data() + first, values.data() + end, pinned + first);
    });
    return {pinned, values.size()};
  }

  [[nodiscard]] bool equal_on_device(const void* a, const void* b, std::size_t bytes) const {
    unsigned differences = 0;
    require(count_differences(a, b, bytes, &differences));
    return differences == 0;
  }

  void poison_on_device(void* output, std::size_t bytes) const {
    require(cudaMemset(output, fcuda::poison_byte, bytes));
    require(cudaDeviceSynchronize());
  }

  template <class T>
  [[nodiscard]] fcuda::Check device_check(T* output, const T* expected, std::size_t count) const {
    return {[=, this] { poison_on_device(output, count * sizeof(T)); },
            [=, this] { return equal_on_device(output, expected, count * sizeof(T)); }};
  }

  template <class T>
  [[nodiscard]] fcuda::Check host_check(T* output, const T* expected, std::size_t count) const {
    return {[=, this] { bench_.poison(std::span(output, count)); },
            [=, this] {
              return bench_.first_wrong(count, [=](std::size_t i) { return output[i] == expected[i]; }) ==
                     count;
            }};
  }

  // Poisoned by the GPU. The CPU would leave the poison in its caches, which slows the next download by
  // milliseconds.
  template <class T>
  [[nodiscard]] fcuda::Check pinned_check(T* pinned, const T* expected, std::size_t count) const {
    const auto poison = [=, this] {
      constexpr std::size_t step = 4 * fcuda::MiB;
      static char* const source = device<char>(step);
      poison_on_device(source, step);
      for (std::size_t at = 0, bytes = count * sizeof(T); at < bytes; at += step) {
        require(cudaMemcpy(reinterpret_cast<char*>(pinned) + at, source, std::min(step, bytes - at),
                           cudaMemcpyDeviceToHost));
      }
    };
    return {poison, host_check(pinned, expected, count).is_right};
  }

  // The limit for a transfer of `count` elements: one cudaMemcpy between pinned memory and the device.
  // `pinned` holds the same values as `host` and `expected` before and after it.
  template <class T>
  [[nodiscard]] fcuda::Way pinned_limit(bool uploading, T* pinned, const T* host, T* output,
                                        const T* expected, std::size_t count) const {
    return {"cudaMemcpy, pinned, C++", fcuda::Role::limit,
            [=, this] {
              require(uploading ? cudaMemcpy(output, pinned, count * sizeof(T), cudaMemcpyHostToDevice)
                                : cudaMemcpy(pinned, expected, count * sizeof(T), cudaMemcpyDeviceToHost));
            },
            uploading ? device_check(output, expected, count) : pinned_check(pinned, host, count)};
  }

 private:
  fcuda::Bench& bench_;
};
