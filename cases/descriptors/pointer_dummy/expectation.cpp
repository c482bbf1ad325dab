#include <fcuda/trial.h>

extern "C" void view_table(double* facts);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto facts = trial.output<double>(4);
  view_table(facts.data());
  trial.expect_each("status, bounds and sum", facts,
                    [&](std::size_t i) { return std::array{0, -1, 1, 321}[i]; });
}
