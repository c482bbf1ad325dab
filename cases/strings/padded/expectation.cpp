#include <fcuda/trial.h>

extern "C" int length_of_name(const int* number);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto number = static_cast<int>(trial.random_size(100, 999));
  trial.expect("length", length_of_name(&number), 7);
}
