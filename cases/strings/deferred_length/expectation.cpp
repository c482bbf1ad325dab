#include <fcuda/trial.h>

extern "C" void fetch_ruler(const int* length, int* facts);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto length = static_cast<int>(trial.random_size(2, 300));
  const auto facts = trial.output<int>(3);
  fetch_ruler(&length, facts.data());
  trial.expect_each("status, length and index", facts, [&](std::size_t i) { return i == 0 ? 0 : length; });
}
