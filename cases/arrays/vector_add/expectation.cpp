#include <fcuda/trial.h>

extern "C" int add_on_gpu(const float* a, const float* b, float* c, std::size_t n);
extern "C" void add_on_cpu(const float* a, const float* b, float* c, std::size_t n);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const std::size_t n : {1000, 0, 1, 256, 100'003}) {
    const auto a = trial.random_array<float>(n);
    const auto b = trial.random_array<float>(n);
    const auto from_gpu = trial.output<float>(n);
    const auto from_cpu = trial.output<float>(n);
    const auto sum = [&](std::size_t i) { return a[i] + b[i]; };
    trial.expect_cuda_success(add_on_gpu(a.data(), b.data(), from_gpu.data(), n));
    trial.expect_each("c", from_gpu, sum);
    add_on_cpu(a.data(), b.data(), from_cpu.data(), n);
    trial.expect_each("the Fortran loop's c", from_cpu, sum);
  }
}
