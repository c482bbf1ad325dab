#include <fcuda/trial.h>

extern "C" void sum_charges(int n, const double* masses, const double* charges, double* total,
                            double* masses_after);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 3;
  const auto masses = trial.random_array<double>(n);
  const auto charges = trial.random_array<double>(n);
  const auto total = trial.output<double>(1);
  const auto masses_after = trial.output<double>(n);
  sum_charges(n, masses.data(), charges.data(), total.data(), masses_after.data());
  trial.expect("total", total[0], charges[0] + charges[1] + charges[2]);
  trial.expect_each("p%mass", masses_after, [&](std::size_t i) { return masses[i]; });
}
