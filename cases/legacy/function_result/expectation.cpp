#include <fcuda/trial.h>

extern "C" double add_up(const int* n, const double* x);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 3;
  const auto x = trial.random_array<double>(n);
  trial.expect("sum", add_up(&n, x.data()), x[0] + x[1] + x[2]);
}
