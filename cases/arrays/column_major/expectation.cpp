#include <fcuda/trial.h>

extern "C" int number_matrix(const int* rows, const int* columns, double* a);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto rows = static_cast<int>(trial.random_size(33, 60));
  const auto columns = static_cast<int>(trial.random_size(9, 20));
  const auto a = trial.output<double>(static_cast<std::size_t>(rows) * columns);
  trial.expect_cuda_success(number_matrix(&rows, &columns, a.data()));
  trial.expect_each("a", a, [&](std::size_t i) { return 1000 * (i % rows + 1) + i / rows + 1; });
}
