#include <fcuda/trial.h>

extern "C" int rotate_and_scale(const int* n, const double* factor, double* x);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 50;
  const double factor = 0.1;
  const auto before = trial.random_array<double>(2UL * n);
  const auto parts = trial.output<double>(2UL * n);
  std::memcpy(parts.data(), before.data(), before.size_bytes());
  trial.expect("status", rotate_and_scale(&n, &factor, parts.data()), 0);
  trial.expect_each("parts", parts,
                    [&](std::size_t i) { return factor * (i % 2 == 0 ? -before[i + 1] : before[i - 1]); });
}
