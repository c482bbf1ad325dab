#include "logicals.h"

#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>

namespace fcuda::engine {
namespace {

static_assert(std::endian::native == std::endian::little);

std::atomic<bool> true_is_all_ones = true;

// Gives each element the value `truth` if its lowest bit is set, and 0 if not.
// Returns 0 if none was true, and 1 if all those were 1.
std::uint64_t respell(char* values, std::size_t bytes, std::size_t element_bytes, std::uint64_t truth) {
  const std::uint64_t element = ~std::uint64_t{0} >> (64 - 8 * element_bytes);
  const std::uint64_t lowest_bits = ~std::uint64_t{0} / element;
  std::uint64_t seen = 0;
  const auto respell_word = [&](char* at, std::size_t count) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, count);
    seen |= word & ((word & lowest_bits) * element);
    word = (word & lowest_bits) * (truth & element);
    std::memcpy(at, &word, count);
  };
  const std::size_t whole = bytes / 8 * 8;
  for (std::size_t at = 0; at < whole; at += 8) respell_word(values + at, 8);
  respell_word(values + whole, bytes - whole);
  return seen == 0 ? 0 : (seen & ~lowest_bits) | 1;
}

}  // namespace

void spell_logicals_for_c(char* values, std::size_t bytes, std::size_t element_bytes) {
  if (const std::uint64_t seen = respell(values, bytes, element_bytes, 1); seen != 0)
    true_is_all_ones = seen != 1;
}

void spell_logicals_for_fortran(char* values, std::size_t bytes, std::size_t element_bytes) {
  if (true_is_all_ones) respell(values, bytes, element_bytes, ~std::uint64_t{0});
}

}  // namespace fcuda::engine
