#include <fcuda/trial.h>

extern "C" int multiply(const double* values, const double* x, double* y);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto values = trial.random_array<double>(5);
  const auto x = trial.random_array<double>(5);
  const auto y = trial.output<double>(4);
  trial.expect("status", multiply(values.data(), x.data(), y.data()), 0);
  trial.expect_each("y", y, [&](std::size_t i) { return values[i] * x[i == 0 ? 0 : i - 1]; });
}
