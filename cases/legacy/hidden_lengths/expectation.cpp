#include <fcuda/trial.h>

extern "C" void pass_two_strings(const int* n, int* facts);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto n = static_cast<int>(trial.random_size(4, 25));
  const auto facts = trial.output<int>(4);
  pass_two_strings(&n, facts.data());
  trial.expect_each("facts", facts,
                    [&](std::size_t i) { return std::array{n, 'a' + n - 1, 3, int{'U'}}[i]; });
}
