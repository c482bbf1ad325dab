#include <fcuda/trial.h>

extern "C" int count_array(const int* n, const double* values);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 7;
  trial.expect("count", count_array(&n, trial.random_array<double>(n).data()), n);
}
