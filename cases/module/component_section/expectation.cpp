#include <fcuda/trial.h>

extern "C" void shift_charges(std::int64_t n, const double* before, double* after);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const std::int64_t n : {3, 300'001}) {
    const auto before = trial.random_array<double>(2 * n);
    const auto after = trial.output<double>(2 * n);
    shift_charges(n, before.data(), after.data());
    trial.expect_each("mass and charge", after,
                      [&](std::size_t i) { return before[i] + (i % 2 == 1 ? 3 : 0); });
  }
}
