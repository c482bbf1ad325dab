#include <fcuda/trial.h>

extern "C" int square_on_device(const double* x, double* squares, std::size_t n);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const std::size_t n : {1, 1000}) {
    const auto x = trial.random_array<double>(n);
    const auto squares = trial.output<double>(n);
    trial.expect_cuda_success(square_on_device(x.data(), squares.data(), n));
    trial.expect_each("squares", squares, [&](std::size_t i) { return x[i] * x[i]; });
  }
}
