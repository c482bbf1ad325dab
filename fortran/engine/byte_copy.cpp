#include "byte_copy.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <type_traits>

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#endif

namespace fcuda::engine {
namespace {

constexpr std::size_t line = 64;

#ifdef __x86_64__
__attribute__((target("avx2"))) void stream_lines(char* to, const char* from, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += line) {
    const auto* source = reinterpret_cast<const __m256i*>(from + at);
    auto* target = reinterpret_cast<__m256i*>(to + at);
    const __m256i low = _mm256_loadu_si256(source);
    const __m256i high = _mm256_loadu_si256(source + 1);
    _mm256_stream_si256(target, low);
    _mm256_stream_si256(target + 1, high);
  }
}
#endif

void copy_bytes(char* to, const char* from, std::size_t bytes, [[maybe_unused]] Stores stores) {
#ifdef __x86_64__
  if (stores == Stores::streaming && __builtin_cpu_supports("avx2")) {
    const std::size_t head = -reinterpret_cast<std::uintptr_t>(to) % line;
    const std::size_t body = (bytes - head) / line * line;
    std::memcpy(to, from, head);
    stream_lines(to + head, from + head, body);
    std::memcpy(to + head + body, from + head + body, bytes - head - body);
    return;
  }
#endif
  std::memcpy(to, from, bytes);
}

// Calls copy(size), with the common sizes known at compile time: each run is then a load and a store.
template <std::size_t Size, std::size_t... Others, class Copy>
void with_size(std::size_t bytes, Copy copy) {
  if (bytes == Size) {
    copy(std::integral_constant<std::size_t, Size>());
  } else if constexpr (sizeof...(Others) > 0) {
    with_size<Others...>(bytes, copy);
  } else {
    copy(bytes);
  }
}

template <class Copy>
void with_run_size(std::size_t bytes, Copy copy) {
  with_size<8, 4, 16, 1, 2, 12, 24, 32>(bytes, copy);
}

}  // namespace

void copy_runs(char* to, std::ptrdiff_t to_stride, const char* from, std::ptrdiff_t from_stride,
               std::size_t run_bytes, std::size_t count, Stores stores) {
  const auto runs = static_cast<std::ptrdiff_t>(count);
  if (run_bytes >= shortest_streamed_run) {
    for (std::ptrdiff_t i = 0; i < runs; ++i)
      copy_bytes(to + i * to_stride, from + i * from_stride, run_bytes, stores);
    return;
  }
  const bool is_wide =
      static_cast<std::size_t>(std::abs(from_stride) + std::abs(to_stride)) > widest_prefetched_stride;
  with_run_size(run_bytes, [=](auto bytes) {
    constexpr std::ptrdiff_t ahead = 16;
    std::ptrdiff_t i = 0;
    for (; is_wide && i + ahead < runs; ++i) {
      __builtin_prefetch(from + (i + ahead) * from_stride, 0, 2);
      __builtin_prefetch(to + (i + ahead) * to_stride, 1, 2);
      std::memcpy(to + i * to_stride, from + i * from_stride, bytes);
    }
#pragma GCC unroll 4
    for (; i < runs; ++i) std::memcpy(to + i * to_stride, from + i * from_stride, bytes);
  });
}

void copy_tiles(Direction direction, char* first, std::ptrdiff_t stride,
                std::span<const std::ptrdiff_t> places, char* packed, std::size_t run_bytes,
                std::size_t count) {
  const auto for_each_run = [=](auto bytes, auto copy) {
    char* next = packed;
    for (std::ptrdiff_t tile = 0; tile < static_cast<std::ptrdiff_t>(count); ++tile) {
#pragma GCC unroll 4
      for (const std::ptrdiff_t place : places) {
        copy(first + tile * stride + place, next);
        next += bytes;
      }
    }
  };
  with_run_size(run_bytes, [=](auto bytes) {
    if (direction == Direction::upload) {
      for_each_run(bytes, [=](const char* user, char* staged) { std::memcpy(staged, user, bytes); });
    } else {
      for_each_run(bytes, [=](char* user, const char* staged) { std::memcpy(user, staged, bytes); });
    }
  });
}

#ifdef __x86_64__
void finish_stores() { _mm_sfence(); }

bool can_demote() {
  static const bool has_cldemote = [] {
    unsigned unused = 0;
    unsigned features = 0;
    return __get_cpuid_count(7, 0, &unused, &unused, &features, &unused) != 0 &&
           (features & bit_CLDEMOTE) != 0;
  }();
  return has_cldemote;
}

__attribute__((target("cldemote"))) void demote(char* first, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += line) _cldemote(first + at);
}
#else
void finish_stores() {}
bool can_demote() { return false; }
void demote(char* /*first*/, std::size_t /*bytes*/) {}
#endif

}  // namespace fcuda::engine
