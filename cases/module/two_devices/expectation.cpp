#include <fcuda/trial.h>

extern "C" int device_count();
extern "C" void use_two_devices(std::size_t n, const double* x, double* y, int* facts);

void fcuda_expectation(fcuda::Trial& trial) {
  if (device_count() < 2) trial.skip("needs two GPUs");
  for (const std::size_t n : {10, 200'000}) {
    const auto x = trial.random_array<double>(n);
    const auto y = trial.output<double>(n);
    const auto facts = trial.output<int>(6);
    use_two_devices(n, x.data(), y.data(), facts.data());
    trial.expect_each("y", y, [&](std::size_t i) { return x[i] + 1; });
    trial.expect_each("facts", facts, [](std::size_t i) { return std::array{0, 1, 1, 1, 0, 0}.at(i); });
  }
}
