#include <fcuda/trial.h>

extern "C" double there_and_back(const double* x, const double* y);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto x = trial.random_array<double>(2);
  const double twice = there_and_back(&x[0], &x[1]);
  trial.expect("twice the difference", twice, 2 * (x[0] - x[1]));
}
