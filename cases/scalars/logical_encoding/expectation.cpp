#include <fcuda/trial.h>

extern "C" int count_positive(const int* x, int n);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 64;
  const auto x = trial.random_array<int>(n);
  int positive = 0;
  for (const int value : x) positive += value > 0 ? 1 : 0;
  trial.expect("count", count_positive(x.data(), n), positive);
}
