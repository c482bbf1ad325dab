#include <fcuda/trial.h>

extern "C" int pass_allocated(const int* n);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 3;
  trial.expect("deallocated", pass_allocated(&n), 1);
}
