#include <fcuda/trial.h>

extern "C" int weigh_bodies(const int* n, float* bodies);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 33;
  const auto before = trial.random_array<float>(4UL * n);
  const auto bodies = trial.output<float>(4UL * n + 1).subspan(1);  // aligned to 4 bytes only
  std::memcpy(bodies.data(), before.data(), before.size_bytes());
  trial.expect_cuda_success(weigh_bodies(&n, bodies.data()));
  trial.expect_each("bodies", bodies, [&](std::size_t i) {
    return i % 4 < 3 ? before[i] : before[i - 3] + before[i - 2] + before[i - 1];
  });
}
