#include <fcuda/trial.h>

extern "C" double pass_after_complex(const double* x, const float* z, const double* last);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto x = trial.random_array<double>(2);
  const auto z = trial.random_array<float>(2);
  trial.expect("sum", pass_after_complex(&x[0], z.data(), &x[1]), 8 * x[0] + z[1] + x[1]);
}
