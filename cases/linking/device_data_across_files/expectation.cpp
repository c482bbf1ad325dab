#include <fcuda/trial.h>

extern "C" int shift_on_device(const double* x, int n, double shift, double* shifted, double* last_shift);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 300;
  const auto x = trial.random_array<double>(n);
  const auto shift = trial.random<double>();
  const auto shifted = trial.output<double>(n);
  const auto last_shift = trial.output<double>(1);
  trial.expect_cuda_success(shift_on_device(x.data(), n, shift, shifted.data(), last_shift.data()));
  trial.expect("last_shift", last_shift[0], shift);
  trial.expect_each("shifted", shifted, [&](std::size_t i) { return x[i] + shift; });
}
