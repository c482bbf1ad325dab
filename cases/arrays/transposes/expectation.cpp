#include <fcuda/trial.h>

extern "C" void both_products(const double* a, const double* x, double* y);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto a = trial.random_array<double>(6);
  const auto x = trial.random_array<double>(2);
  const auto y = trial.output<double>(6);
  both_products(a.data(), x.data(), y.data());
  trial.expect_each("y", y, [&](std::size_t i) { return a[i % 3] * x[0] + a[i % 3 + 3] * x[1]; });
}
