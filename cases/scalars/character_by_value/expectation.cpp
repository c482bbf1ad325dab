#include <fcuda/trial.h>

extern "C" int shifted_code(const int* code, const int* steps);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto code = static_cast<int>(trial.random_size('A', 'M'));
  const auto steps = static_cast<int>(trial.random_size(1, 13));
  trial.expect("code", shifted_code(&code, &steps), code + steps);
}
