#include <fcuda/trial.h>

// For the programs whose arguments are a factor and eight numbers to multiply by it.

void fcuda_expectation(fcuda::Trial& trial) {
  const auto arguments = trial.random_array<double>(9);
  const auto x = trial.output<double>(8);
  trial.run_program(arguments, x);
  trial.expect_each("x", x, [&](std::size_t i) { return arguments[0] * arguments[i + 1]; });
}
