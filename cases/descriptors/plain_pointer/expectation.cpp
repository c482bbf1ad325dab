#include <fcuda/trial.h>

extern "C" double ends_of(const int* n, const double* values);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 4;
  const auto x = trial.random_array<double>(n);
  trial.expect("sum", ends_of(&n, x.data()), x[0] + x[n - 1]);
}
