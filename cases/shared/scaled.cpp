#include <fcuda/trial.h>

// For the cases that each multiply an array by a factor in their own way.
extern "C" int scale_array(const int* n, const double* factor, double* x);
// Only callers with offload directives have this. With no GPU, those would quietly run on the host.
extern "C" [[gnu::weak]] int count_gpus();

void fcuda_expectation(fcuda::Trial& trial) {
  if (count_gpus != nullptr && count_gpus() == 0)
    trial.skip("the compiler's offload runtime finds no GPU; its plugin may not be installed");
  const int n = 960;
  const auto factor = trial.random<double>();
  const auto before = trial.random_array<double>(n);
  const auto x = trial.output<double>(n);
  std::memcpy(x.data(), before.data(), before.size_bytes());
  trial.expect_cuda_success(scale_array(&n, &factor, x.data()));
  trial.expect_each("x", x, [&](std::size_t i) { return before[i] * factor; });
}
