#include <fcuda/trial.h>

extern "C" int count_gpus();
extern "C" int scale_array(const int* n, const double* factor, double* x);

void fcuda_expectation(fcuda::Trial& trial) {
  // Without one, the directives quietly run on the host.
  if (count_gpus() == 0)
    trial.skip("the compiler's offload runtime finds no GPU; its plugin may not be installed");
  const int n = 960;
  const auto factor = trial.random<double>();
  const auto before = trial.random_array<double>(n);
  const auto x = trial.output<double>(n);
  std::memcpy(x.data(), before.data(), before.size_bytes());
  trial.expect_cuda_success(scale_array(&n, &factor, x.data()));
  trial.expect_each("x", x, [&](std::size_t i) { return before[i] * factor; });
}
