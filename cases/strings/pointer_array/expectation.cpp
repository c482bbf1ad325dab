#include <fcuda/trial.h>

extern "C" void pass_options(int* lengths);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto lengths = trial.output<int>(2);
  pass_options(lengths.data());
  trial.expect_each("lengths", lengths, [&](std::size_t i) { return std::array{9, 2}[i]; });
}
