#include <fcuda/trial.h>

// For the cases that each multiply an array by a factor in their own way.
extern "C" int scale_array(const int* n, const double* factor, double* x);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 960;
  const auto factor = trial.random<double>();
  const auto before = trial.random_array<double>(n);
  const auto x = trial.output<double>(n);
  std::memcpy(x.data(), before.data(), before.size_bytes());
  trial.expect_cuda_success(scale_array(&n, &factor, x.data()));
  trial.expect_each("x", x, [&](std::size_t i) { return before[i] * factor; });
}
