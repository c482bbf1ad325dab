#include <fcuda/trial.h>

extern "C" int rotate_values(const double* values, double* rotated);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto values = trial.random_array<double>(8);
  const auto rotated = trial.output<double>(8);
  trial.expect_cuda_success(rotate_values(values.data(), rotated.data()));
  trial.expect_each("rotated", rotated, [&](std::size_t i) { return values[i < 6 ? i + 1 : 0]; });
}
