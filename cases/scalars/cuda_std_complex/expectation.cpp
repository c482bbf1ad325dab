#include <fcuda/trial.h>

extern "C" int square_complex(const double* z, double* square);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto z = trial.random_array<double>(2);
  const auto square = trial.output<double>(2);
  trial.expect_cuda_success(square_complex(z.data(), square.data()));
  trial.expect("real part", square[0], z[0] * z[0] - z[1] * z[1]);
  trial.expect("imaginary part", square[1], 2 * z[0] * z[1]);
}
