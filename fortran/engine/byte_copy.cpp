#include "byte_copy.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>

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
  if (stores == Stores::streaming && bytes >= shortest_streamed_run && __builtin_cpu_supports("avx2")) {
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

// A size known at compile time makes each run a load and a store.
template <std::size_t Bytes>
void copy_short_runs(char* to, std::ptrdiff_t to_stride, const char* from, std::ptrdiff_t from_stride,
                     std::size_t count) {
  constexpr std::ptrdiff_t ahead = 16;
  if (static_cast<std::size_t>(std::abs(from_stride) + std::abs(to_stride)) > widest_prefetched_stride) {
    for (; count > ahead; --count, to += to_stride, from += from_stride) {
      __builtin_prefetch(from + ahead * from_stride, 0, 2);
      __builtin_prefetch(to + ahead * to_stride, 1, 2);
      std::memcpy(to, from, Bytes);
    }
  }
#pragma GCC unroll 4
  for (std::ptrdiff_t i = 0; i < static_cast<std::ptrdiff_t>(count); ++i) {
    std::memcpy(to + i * to_stride, from + i * from_stride, Bytes);
  }
}

template <std::size_t... Sizes, class... Arguments>
bool copy_if_size_is_among(std::size_t run_bytes, Arguments... arguments) {
  return ((run_bytes == Sizes && (copy_short_runs<Sizes>(arguments...), true)) || ...);
}

}  // namespace

void copy_runs(char* to, std::ptrdiff_t to_stride, const char* from, std::ptrdiff_t from_stride,
               std::size_t run_bytes, std::size_t count, Stores stores) {
  if (copy_if_size_is_among<8, 4, 16, 1, 2, 12, 24, 32>(run_bytes, to, to_stride, from, from_stride, count))
    return;
  for (std::ptrdiff_t i = 0; i < static_cast<std::ptrdiff_t>(count); ++i) {
    copy_bytes(to + i * to_stride, from + i * from_stride, run_bytes, stores);
  }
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
