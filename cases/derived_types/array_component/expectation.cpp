#include <fcuda/trial.h>

extern "C" void read_weights(const double* given, double* seen);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto given = trial.random_array<double>(6);
  const auto seen = trial.output<double>(6);
  read_weights(given.data(), seen.data());
  trial.expect_each("weights", seen, [&](std::size_t i) { return given[i]; });
}
