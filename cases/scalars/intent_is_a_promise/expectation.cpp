#include <fcuda/trial.h>

extern "C" int count_two_launches(const int* before);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto before = trial.random<int>();
  trial.expect("total", count_two_launches(&before), before + 2);
}
