#include <fcuda/trial.h>

extern "C" int pass_low_byte(const int* wide);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto wide = static_cast<int>(trial.random_size(129, 255));
  const int seen = pass_low_byte(&wide);
  trial.expect("the low byte", seen & 255, wide);
  trial.observe("extended to 32 bits", seen == wide - 256 ? 1 : 0);
}
