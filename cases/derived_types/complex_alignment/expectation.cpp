#include <fcuda/trial.h>

extern "C" void pass_term(const double* weight, double* parts);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto weight = trial.random_array<double>(2);
  const auto parts = trial.output<double>(2);
  pass_term(weight.data(), parts.data());
  trial.expect_each("parts", parts, [&](std::size_t i) { return weight[i]; });
}
