#include <fcuda/trial.h>

extern "C" int multiply(const double* a, const double* b, double* c);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto a = trial.random_array<double>(10);
  const auto b = trial.random_array<double>(8);
  const auto c = trial.output<double>(12);
  trial.expect("status", multiply(a.data(), b.data(), c.data()), 0);
  trial.expect_each("c", c,
                    [&](std::size_t i) { return a[i % 3] * b[i / 3 * 2] + a[i % 3 + 5] * b[i / 3 * 2 + 1]; });
}
