#include <fcuda/trial.h>

extern "C" void through_pinned(const float* x, float* y, int* facts);

void fcuda_expectation(fcuda::Trial& trial) {
  constexpr std::size_t n = 6000;
  const auto x = trial.random_array<float>(n);
  const auto y = trial.output<float>(2 * n);
  const auto facts = trial.output<int>(12);
  through_pinned(x.data(), y.data(), facts.data());
  trial.expect_each("y", y.first(n), [&](std::size_t i) { return x[i]; });
  trial.expect_each("patched", y.last(n), [&](std::size_t i) { return x[i >= 10 && i < 110 ? i - 10 : i]; });
  trial.expect_each("facts", facts,
                    [](std::size_t i) { return std::array{1, 1, 1, 30, 20, 10, 0, 100, 14, 1, 0, 0}.at(i); });
}
