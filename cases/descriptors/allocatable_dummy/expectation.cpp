#include <fcuda/trial.h>

extern "C" void read_elements(const double* values, double* seen);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto values = trial.random_array<double>(5);
  const auto seen = trial.output<double>(3);
  read_elements(values.data(), seen.data());
  trial.expect_each("seen", seen, [&](std::size_t i) { return std::array{0.0, values[0], values[3]}[i]; });
}
