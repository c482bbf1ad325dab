#include <fcuda/trial.h>

extern "C" int scale_by_a_tenth(const int* n, double* x);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 10;
  const auto before = trial.random_array<double>(n);
  const auto x = trial.output<double>(n);
  std::memcpy(x.data(), before.data(), before.size_bytes());
  trial.expect_cuda_success(scale_by_a_tenth(&n, x.data()));
  trial.expect_each("x", x, [&](std::size_t i) { return before[i] * 0.1; });
}
