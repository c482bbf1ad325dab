#include <fcuda/trial.h>

extern "C" int mark(int n, const int* starts, const float* x, float* y, int* mismatch);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const int n : {0, 2, 50, 3000}) {
    const auto starts = trial.output<int>(n + 1);
    starts[0] = 0;
    for (int j = 0; j < n; ++j) {
      const int length = j == 7 ? 300'000 : j % 5 == 0 ? 0 : static_cast<int>(trial.random_size(1, 900));
      starts[j + 1] = starts[j] + length;
    }
    const auto x = trial.random_array<float>(starts[n]);
    const auto y = trial.output<float>(x.size());
    int mismatch = -1;
    trial.expect_cuda_success(mark(n, starts.data(), x.data(), y.data(), &mismatch));
    trial.expect("stat for rows in the wrong order", mismatch, n > 0 ? 2 : 0);
    for (int j = 0; j < n; ++j) {
      trial.expect_each("row", y.subspan(starts[j], starts[j + 1] - starts[j]), [&](std::size_t i) {
        return x[j % 3 == 2 ? starts[j + 1] - 1 - i : starts[j] + i] + static_cast<float>(j % 100);
      });
    }
  }
}
