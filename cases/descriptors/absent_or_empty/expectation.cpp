#include <fcuda/trial.h>

extern "C" void describe_each(const int* n, const double* values, int* extents);

void fcuda_expectation(fcuda::Trial& trial) {
  const int n = 5;
  const auto extents = trial.output<int>(3);
  describe_each(&n, trial.random_array<double>(10).data(), extents.data());
  trial.expect_each("extents", extents, [&](std::size_t i) { return std::array{99, 0, -1}[i]; });
}
