#include <fcuda/trial.h>
#include <bit>
#include <cmath>
#include <limits>

extern "C" int multiply_one(const double* special, double* product);

void fcuda_expectation(fcuda::Trial& trial) {
  using limits = std::numeric_limits<double>;
  const auto product = trial.output<double>(1);
  for (const double special : {-0.0, limits::denorm_min(), limits::max(), -limits::infinity()}) {
    trial.expect_cuda_success(multiply_one(&special, product.data()));
    trial.expect("the bits", std::bit_cast<std::int64_t>(product[0]), std::bit_cast<std::int64_t>(special));
  }
  const double nan = limits::quiet_NaN();
  trial.expect_cuda_success(multiply_one(&nan, product.data()));
  trial.expect("is NaN", std::isnan(product[0]), true);
}
