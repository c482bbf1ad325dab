#include <fcuda/trial.h>

extern "C" int measure_names(int* lengths);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto lengths = trial.output<int>(3);
  trial.expect_cuda_success(measure_names(lengths.data()));
  trial.expect_each("lengths", lengths, [&](std::size_t i) { return std::array{5, 6, 9}[i]; });
}
