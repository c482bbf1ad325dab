#include <fcuda/trial.h>

extern "C" int add_in_three_dimensions(const float* a, const float* b, float* c, int n);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const int n : {1, 20'011}) {
    const auto a = trial.random_array<float>(n);
    const auto b = trial.random_array<float>(n);
    const auto c = trial.output<float>(n);
    trial.expect_cuda_success(add_in_three_dimensions(a.data(), b.data(), c.data(), n));
    trial.expect_each("c", c, [&](std::size_t i) { return a[i] + b[i]; });
  }
}
