#include <fcuda/trial.h>

extern "C" int add_on_gpu(const float* a, const float* b, float* c, std::size_t n);

void fcuda_expectation(fcuda::Trial& trial) {
  const std::size_t n = (std::size_t{1} << 31) + 1001;
  trial.require_memory(2 * n * sizeof(float), 3 * n * sizeof(float));
  const auto inputs = trial.random_array<float>(n + 1);  // a and b overlap, which saves 8 GiB
  const auto c = trial.output<float>(n);
  trial.expect_cuda_success(add_on_gpu(inputs.data(), inputs.data() + 1, c.data(), n));
  trial.expect_each("c", c, [&](std::size_t i) { return inputs[i] + inputs[i + 1]; });
}
