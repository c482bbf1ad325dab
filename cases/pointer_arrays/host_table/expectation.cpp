#include <fcuda/trial.h>

extern "C" int weighted_sums(int n, const int* lengths, int total, const double* values, double* sums);

void fcuda_expectation(fcuda::Trial& trial) {
  constexpr int n = 100;
  const auto lengths = trial.output<int>(n);
  std::array<int, n + 1> starts{};
  for (int j = 0; j < n; ++j) {
    const bool is_empty = j == 0 || j == n - 1 || j % 7 == 3;
    lengths[j] = is_empty ? 0 : static_cast<int>(trial.random_size(1, 200));
    starts[j + 1] = starts[j] + lengths[j];
  }
  const auto values = trial.random_array<double>(starts[n]);
  const auto sums = trial.output<double>(n);
  trial.expect_cuda_success(weighted_sums(n, lengths.data(), starts[n], values.data(), sums.data()));
  trial.expect_each("sums", sums, [&](std::size_t j) {
    double sum = 0;
    for (int i = 0; i < lengths[j]; ++i) sum += (i + 1) * values[starts[j] + i];
    return sum;
  });
}
