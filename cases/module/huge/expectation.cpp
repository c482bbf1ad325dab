#include <fcuda/trial.h>

extern "C" void copy_and_negate(std::size_t n, const std::int8_t* x, std::int8_t* y);

void fcuda_expectation(fcuda::Trial& trial) {
  const std::size_t n = (std::size_t{1} << 32) + 123'456'789;
  trial.require_memory(2 * n, n);
  const auto x = trial.random_array<std::int8_t>(n);
  const auto y = trial.output<std::int8_t>(n);
  copy_and_negate(n, x.data(), y.data());
  trial.expect_each("y", y, [&](std::size_t i) { return -x[i]; });
}
