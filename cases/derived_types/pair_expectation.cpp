#include <fcuda/trial.h>

// The arguments before the structure are `first`, and its two members count on from there.
extern "C" void pass_pair(const int* first, double* seen);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto first = trial.random<int>();
  const auto seen = trial.output<double>(3);
  pass_pair(&first, seen.data());
  trial.expect("the other arguments", seen[0], first);
  trial.expect("p%x", seen[1], first + 1);
  trial.expect("p%y", seen[2], first + 2);
}
