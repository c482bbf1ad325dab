#include <fcuda/trial.h>

extern "C" int find_pivot(const int* n, const double* x, double* pivot);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 500;
  const auto x = trial.random_array<double>(n);
  x[trial.random_size(0, n - 2)] = -1e6;
  const auto pivot = trial.output<double>(1);
  trial.expect("status", find_pivot(&n, x.data(), pivot.data()), 0);
  trial.expect("pivot", pivot[0], -1e6);
}
