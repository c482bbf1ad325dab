#include <fcuda/trial.h>

extern "C" void reverse_rank_7(const int* a, int* reversed);
extern "C" void fill_half_of_rank_15(const int* values, int* a);
extern "C" void pick_words(char* picked);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto a = trial.random_array<int>(432);
  const auto reversed = trial.output<int>(a.size());
  reverse_rank_7(a.data(), reversed.data());
  trial.expect_each("reversed", reversed, [&](std::size_t i) { return a[a.size() - 1 - i]; });

  const auto values = trial.random_array<int>(1 << 14);
  const auto filled = trial.output<int>(1 << 15);
  const int untouched = filled[0];
  fill_half_of_rank_15(values.data(), filled.data());
  trial.expect_each("filled", filled,
                    [&](std::size_t i) { return i % 16 < 8 ? untouched : values[i / 16 * 8 + i % 8]; });

  const auto picked = trial.output<char>(6);
  pick_words(picked.data());
  trial.expect_each("picked", picked, [](std::size_t i) { return "sixone"[i]; });
}
