#include <fcuda/trial.h>

extern "C" void copy_middle(const double* x, double* middle);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto x = trial.random_array<double>(4);
  const auto middle = trial.output<double>(2);
  copy_middle(x.data(), middle.data());
  trial.expect_each("middle", middle, [&](std::size_t i) { return x[i + 1]; });
}
