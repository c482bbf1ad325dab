#include <fcuda/trial.h>

extern "C" void allocate_and_release(const int* n, int* facts);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 1000;
  const auto facts = trial.output<int>(2);
  allocate_and_release(&n, facts.data());
  trial.expect("status", facts[0], 0);
  trial.expect("allocated", facts[1], 0);
}
