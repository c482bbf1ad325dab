#include <fcuda/trial.h>

extern "C" int there_and_back(const int* count);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto count = trial.random<int>();
  trial.expect("sum", there_and_back(&count), count + 320);
}
