#include <fcuda/trial.h>

extern "C" void describe_each(const double* values, int* extents);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto extents = trial.output<int>(2);
  describe_each(trial.random_array<double>(10).data(), extents.data());
  trial.expect_each("extents", extents, [&](std::size_t i) { return std::array{99, -1}[i]; });
}
