#include <fcuda/trial.h>

extern "C" void apply_each(const double* x, double* results);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto x = trial.random<double>();
  const auto results = trial.output<double>(4);
  apply_each(&x, results.data());
  trial.expect_each("results", results,
                    [&](std::size_t i) { return x * std::array{1.0, -1.0, 0.5, 3.0}[i]; });
}
