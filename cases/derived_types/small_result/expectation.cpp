#include <fcuda/trial.h>

extern "C" void largest_of(const int* n, const double* x, double* largest, int* position);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 20;
  const auto x = trial.random_array<double>(n);
  const std::size_t at = trial.random_size(0, n - 1);
  x[at] = 1e6;
  const auto largest = trial.output<double>(1);
  const auto position = trial.output<int>(1);
  largest_of(&n, x.data(), largest.data(), position.data());
  trial.expect("largest", largest[0], x[at]);
  trial.expect("position", position[0], static_cast<int>(at) + 1);
}
