#include <fcuda/trial.h>

extern "C" void scale_without_interface(const int* n, const double* factor, double* x, int* status);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 300;
  const auto factor = trial.random<double>();
  const auto before = trial.random_array<double>(n);
  const auto x = trial.output<double>(n);
  std::memcpy(x.data(), before.data(), before.size_bytes());
  int status = -1;
  scale_without_interface(&n, &factor, x.data(), &status);
  trial.expect_cuda_success(status);
  trial.expect_each("x", x, [&](std::size_t i) { return before[i] * factor; });
}
