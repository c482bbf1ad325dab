#include <fcuda/trial.h>

extern "C" int times_i(const int* n, double* z);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 50;
  const auto before = trial.random_array<double>(2UL * n);
  const auto parts = trial.output<double>(2UL * n);
  std::memcpy(parts.data(), before.data(), before.size_bytes());
  trial.expect_cuda_success(times_i(&n, parts.data()));
  trial.expect_each("parts", parts,
                    [&](std::size_t i) { return i % 2 == 0 ? -before[i + 1] : before[i - 1]; });
}
