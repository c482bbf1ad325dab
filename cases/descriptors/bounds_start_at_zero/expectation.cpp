#include <fcuda/trial.h>

extern "C" double second_of(const double* values);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto values = trial.random_array<double>(7);
  trial.expect("the second element", second_of(values.data()), values[1]);
}
