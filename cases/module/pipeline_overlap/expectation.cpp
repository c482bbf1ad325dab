#include <fcuda/trial.h>

extern "C" void add_over_itself(std::int64_t n, double* a, int* handled);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const std::size_t n : {1000, 5'000'000}) {  // the last is more than the pipeline reads ahead
    const auto x = trial.random_array<double>(n);
    const auto a = trial.output<double>(5 * n);
    const auto column = [&](std::size_t j) { return a.subspan(j * n, n); };
    for (std::size_t j = 0; j < 5; ++j) std::memcpy(column(j).data(), x.data(), x.size_bytes());
    int handled = 0;
    add_over_itself(static_cast<std::int64_t>(n), a.data(), &handled);
    trial.expect("the earlier call failed", handled != 0, true);
    trial.expect_each("reversed", column(0), [&](std::size_t i) { return x[n - 1 - i] + 1; });
    trial.expect_each("shifted", column(1),
                      [&](std::size_t i) { return i >= n / 4 && i < 3 * n / 4 ? x[i - n / 4] + 1 : x[i]; });
    trial.expect_each("interleaved", column(2),
                      [&](std::size_t i) { return i % 2 == 1 ? x[i - 1] + 1 : x[i]; });
    trial.expect_each("in place", column(3), [&](std::size_t i) { return x[i] + 1; });
    trial.expect_each("in the default stream", column(4), [&](std::size_t i) { return x[i] + 1; });
  }
}
