#include <fcuda/trial.h>

extern "C" double there_and_back(const double* values);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto values = trial.random_array<double>(6);
  trial.expect("result", there_and_back(values.data()), values[2] + 2000);
}
