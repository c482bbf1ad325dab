#include <fcuda/trial.h>

extern "C" void every_second_backwards(const double* values, double* packed);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto values = trial.random_array<double>(9);
  const auto packed = trial.output<double>(5);
  every_second_backwards(values.data(), packed.data());
  trial.expect_each("packed", packed, [&](std::size_t i) { return values[8 - 2 * i]; });
}
