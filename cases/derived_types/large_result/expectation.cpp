#include <fcuda/trial.h>

extern "C" void summarise(const int* n, const double* x, double* summary);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 2;
  const auto x = trial.random_array<double>(n);
  const auto summary = trial.output<double>(3);
  summarise(&n, x.data(), summary.data());
  trial.expect_each("summary", summary, [&](std::size_t i) {
    return std::array{2.0, x[0] + x[1], x[0] * x[0] + x[1] * x[1]}[i];
  });
}
