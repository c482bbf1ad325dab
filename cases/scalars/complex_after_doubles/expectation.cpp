#include <fcuda/trial.h>

extern "C" void pass_complex_last(const double* x, double* parts);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto x = trial.random_array<double>(9);
  const auto parts = trial.output<double>(3);
  pass_complex_last(x.data(), parts.data());
  trial.expect("real part", parts[0], x[7]);
  trial.expect("imaginary part", parts[1], x[8]);
  trial.expect("sum of the doubles", parts[2], x[0] + x[1] + x[2] + x[3] + x[4] + x[5] + x[6]);
}
