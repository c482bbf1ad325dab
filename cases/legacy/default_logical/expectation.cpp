#include <fcuda/trial.h>

extern "C" void pass_flags(const int* number, int* bits);

void fcuda_expectation(fcuda::Trial& trial) {
  const int number = 1;
  const auto bits = trial.output<int>(2);
  pass_flags(&number, bits.data());
  trial.expect("false", bits[1], 0);
  trial.expect("true is not 0", bits[0] != 0, true);
  trial.observe("true", bits[0]);
}
