#include <fcuda/trial.h>

extern "C" double sum_imaginary_parts(const double* z);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto parts = trial.random_array<double>(6);
  const double sum = parts[1] + parts[3] + parts[5];
  trial.expect("sum", sum_imaginary_parts(parts.data()), sum);
}
