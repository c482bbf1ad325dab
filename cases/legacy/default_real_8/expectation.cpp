#include <fcuda/trial.h>

extern "C" double add_a_half(const float* x);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto x = trial.random<float>();
  trial.expect("sum", add_a_half(&x), x + 0.5);
}
