#include <fcuda/trial.h>

extern "C" void add_both(const float* s, const float* t, const double* x, const double* y, double* sums);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto floats = trial.random_array<float>(2);
  const auto doubles = trial.random_array<double>(2);
  const auto sums = trial.output<double>(2);
  add_both(&floats[0], &floats[1], &doubles[0], &doubles[1], sums.data());
  trial.expect("the floats' sum", sums[0], floats[0] + floats[1]);
  trial.expect("the doubles' sum", sums[1], doubles[0] + doubles[1]);
}
