#include <fcuda/trial.h>

extern "C" int copy_through_model(const double* x, double* y);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto x = trial.random_array<double>(10);
  const auto y = trial.output<double>(10);
  trial.expect("stat", copy_through_model(x.data(), y.data()), 0);
  trial.expect_each("y", y, [&](std::size_t i) { return x[i]; });
}
