#include <fcuda/trial.h>

extern "C" void count_up(const int* first, double* seen);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto first = trial.random<int>();
  const auto seen = trial.output<double>(18);
  count_up(&first, seen.data());
  trial.expect_each("arguments", seen, [&](std::size_t i) { return first + static_cast<int>(i); });
}
