#include "byte_copy.h"

#include <cstdint>
#include <cstring>
#include "knob.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace fcuda::engine {
namespace {

constexpr std::size_t line = 64;

#ifdef __x86_64__
__attribute__((target("avx512f"))) void stream_lines512(char* to, const char* from, std::size_t bytes, int pf) {
  for (std::size_t at = 0; at < bytes; at += line) {
    if (pf) __builtin_prefetch(from + at + pf, 0, 2);
    _mm512_stream_si512(reinterpret_cast<__m512i*>(to + at), _mm512_loadu_si512(from + at));
  }
}
__attribute__((target("avx2"))) void stream_lines(char* to, const char* from, std::size_t bytes, int pf) {
  for (std::size_t at = 0; at < bytes; at += line) {
    if (pf) __builtin_prefetch(from + at + pf, 0, 2);
    const auto* source = reinterpret_cast<const __m256i*>(from + at);
    auto* target = reinterpret_cast<__m256i*>(to + at);
    const __m256i low = _mm256_loadu_si256(source);
    const __m256i high = _mm256_loadu_si256(source + 1);
    _mm256_stream_si256(target, low);
    _mm256_stream_si256(target + 1, high);
  }
}
#endif

// A size known at compile time makes each run one load and one store.
template <std::size_t Bytes>
void copy_small_runs(char* to, std::ptrdiff_t to_stride, const char* from, std::ptrdiff_t from_stride,
                     std::size_t count) {
  const std::ptrdiff_t ahead = knobs.ahead;
  if (ahead && (std::abs(from_stride) > 256 || std::abs(to_stride) > 256)) {
  for (std::size_t i = 0; i < count; ++i, to += to_stride, from += from_stride) {
    __builtin_prefetch(from + ahead * from_stride, 0, 2);
    __builtin_prefetch(to + ahead * to_stride, 1, 2);
    std::memcpy(to, from, Bytes);
  }
  return;
  }
  for (std::size_t i = 0; i < count; ++i, to += to_stride, from += from_stride) std::memcpy(to, from, Bytes);
}

}  // namespace

void copy_bytes(char* to, const char* from, std::size_t bytes, [[maybe_unused]] Stores stores) {
#ifdef __x86_64__
  if (stores == Stores::streaming && bytes >= 8 * line && __builtin_cpu_supports("avx2")) {
    const std::size_t head = -reinterpret_cast<std::uintptr_t>(to) % line;
    const std::size_t body = (bytes - head) / line * line;
    std::memcpy(to, from, head);
    (knobs.avx512 ? stream_lines512 : stream_lines)(to + head, from + head, body, knobs.prefetch);
    std::memcpy(to + head + body, from + head + body, bytes - head - body);
    return;
  }
#endif
  std::memcpy(to, from, bytes);
}

void copy_runs(char* to, std::ptrdiff_t to_stride, const char* from, std::ptrdiff_t from_stride,
               std::size_t run_bytes, std::size_t count, Stores stores) {
  switch (run_bytes) {
    case 1: copy_small_runs<1>(to, to_stride, from, from_stride, count); break;
    case 2: copy_small_runs<2>(to, to_stride, from, from_stride, count); break;
    case 4: copy_small_runs<4>(to, to_stride, from, from_stride, count); break;
    case 8: copy_small_runs<8>(to, to_stride, from, from_stride, count); break;
    case 16: copy_small_runs<16>(to, to_stride, from, from_stride, count); break;
    default:
      for (std::size_t i = 0; i < count; ++i, to += to_stride, from += from_stride) {
        copy_bytes(to, from, run_bytes, stores);
      }
  }
}

void finish_stores() {
#ifdef __x86_64__
  _mm_sfence();
#endif
}

}  // namespace fcuda::engine
