#include <fcuda/trial.h>

extern "C" double add_floats(const float* a, const float* b);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto x = trial.random_array<float>(2);
  trial.expect("sum", add_floats(&x[0], &x[1]), x[0] + x[1]);
}
