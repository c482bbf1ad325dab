#include <fcuda/trial.h>

extern "C" double second_row_of(const double* matrix);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto a = trial.random_array<double>(12);
  trial.expect("sum", second_row_of(a.data()), a[1] + a[4] + a[7] + a[10]);
}
