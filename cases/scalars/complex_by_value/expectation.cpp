#include <fcuda/trial.h>

extern "C" void double_both(const float* z, const double* w, float* twice_z, double* twice_w);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto z = trial.random_array<float>(2);
  const auto w = trial.random_array<double>(2);
  const auto twice_z = trial.output<float>(2);
  const auto twice_w = trial.output<double>(2);
  double_both(z.data(), w.data(), twice_z.data(), twice_w.data());
  trial.expect_each("the parts of 2z", twice_z, [&](std::size_t i) { return 2 * z[i]; });
  trial.expect_each("the parts of 2w", twice_w, [&](std::size_t i) { return 2 * w[i]; });
}
