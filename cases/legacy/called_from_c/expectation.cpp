#include <fcuda/trial.h>

extern "C" int reported_length(const int* letters);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto letters = static_cast<int>(trial.random_size(12, 14));
  trial.expect("length", reported_length(&letters), letters);
}
