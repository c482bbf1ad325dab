#include <fcuda/trial.h>

#include <utility>

struct Section {
  std::array<int, 4> n, m, first, last, step;
  int rank;
};

using Exchange = void(const Section*, const void* a, void* packed, const void* fresh, void* b);
extern "C" Exchange exchange_int8, exchange_int16, exchange_int64, exchange_float, exchange_double,
    exchange_complex, exchange_bool, exchange_char, exchange_point;

namespace {

// With about `elements` in the whole array.
Section random_section(fcuda::Trial& trial, std::size_t elements) {
  const auto pick = [&](int least, int most) { return static_cast<int>(trial.random_size(least, most)); };
  constexpr std::array<unsigned, 5> dimensions_of_rank{0b0000, 0b0001, 0b1010, 0b0111, 0b1111};
  const bool is_large = elements > 100'000;
  Section s{};
  s.rank = pick(is_large ? 1 : 0, 4);
  const int longest = s.rank == 2 ? 1 + 2 * pick(0, 1) : pick(0, s.rank > 0 ? s.rank - 1 : 0);
  for (int i = 0; i < 4; ++i) {
    const bool is_kept = (dimensions_of_rank.at(s.rank) >> i & 1) != 0;
    s.n[i] = i == longest ? 1 : pick(1, is_kept ? 9 : 2);
    elements /= s.n[i];
  }
  s.n[longest] = static_cast<int>(elements) + 1;
  for (int i = 0; i < 4; ++i) {
    const bool is_whole = pick(0, 1) == 0;
    s.first[i] = is_whole ? 1 : pick(1, (s.n[i] + 3) / 4);
    s.last[i] = is_whole ? s.n[i] : pick(s.n[i] - s.n[i] / 4, s.n[i]);
    s.step[i] = is_whole ? 1 : std::array{1, 1, 2, 3, -1, -2}.at(pick(0, 5));
    if ((dimensions_of_rank.at(s.rank) >> i & 1) == 0)
      s.last[i] = s.first[i];
    else if (!is_large && pick(0, 30) == 0)
      s.last[i] = s.first[i] - 1, s.step[i] = 1;  // empty
    if (s.step[i] < 0) std::swap(s.first[i], s.last[i]);
    s.m[i] = (s.last[i] - s.first[i] + s.step[i]) / s.step[i];
  }
  return s;
}

void check_section(fcuda::Trial& trial, Exchange* exchange, std::size_t element_bytes, std::size_t bytes) {
  const Section s = random_section(trial, bytes / element_bytes);
  const auto bytes_of = [&](const auto& shape) {
    return element_bytes * shape[0] * shape[1] * shape[2] * shape[3];
  };
  const std::size_t whole = bytes_of(s.n);
  const std::size_t part = bytes_of(s.m);
  const auto a = trial.random_array<std::int8_t>(whole);
  const auto fresh = trial.random_array<std::int8_t>(part);
  // Keeps logicals valid, and reals from being signalling NaNs, which an assignment may change.
  for (const auto values : {a, fresh}) {
    for (auto& byte : values) byte = static_cast<std::int8_t>(byte & (exchange == exchange_bool ? 1 : 0x3F));
  }
  const auto packed = trial.output<std::int8_t>(2 * part);
  const auto b = trial.output<std::int8_t>(2 * whole);
  exchange(&s, a.data(), packed.data(), fresh.data(), b.data());
  trial.expect_each("uploaded byte", packed.first(part), [&](std::size_t i) { return packed[part + i]; });
  trial.expect_each("downloaded byte", b.first(whole), [&](std::size_t i) { return b[whole + i]; });
  if (part > 0) trial.expect("the plain assignment ran", packed.back() >= 0, true);
}

}  // namespace

void fcuda_expectation(fcuda::Trial& trial) {
  const std::array<std::pair<Exchange*, std::size_t>, 9> types{{{exchange_int8, 1},
                                                                {exchange_int16, 2},
                                                                {exchange_int64, 8},
                                                                {exchange_float, 4},
                                                                {exchange_double, 8},
                                                                {exchange_complex, 16},
                                                                {exchange_bool, 1},
                                                                {exchange_char, 1},
                                                                {exchange_point, 12}}};
  for (const auto& [exchange, element_bytes] : types) {
    for (int draw = 0; draw < 40; ++draw)
      check_section(trial, exchange, element_bytes, 16 << trial.random_size(0, 13));
    for (int draw = 0; draw < 2; ++draw)
      check_section(trial, exchange, element_bytes, trial.random_size(2 << 20, 4 << 20));
  }
}
