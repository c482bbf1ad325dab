#include <fcuda/trial.h>

extern "C" double charge_of(const double* particles);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto p = trial.random_array<double>(6);
  trial.expect("charge", charge_of(p.data()), p[1] + p[3] + p[5]);
}
