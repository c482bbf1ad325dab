#include <fcuda/trial.h>

extern "C" void follow_kernels(std::int64_t n, const double* x, double* seen);

void fcuda_expectation(fcuda::Trial& trial) {
  constexpr std::array steps{"a download", "an upload", "from managed memory", "from a section of it"};
  for (const std::size_t n :
       {100, 100, 5'001, 30'001, 200'003}) {  // the first call may wait for other reasons
    const auto x = trial.random_array<double>(n);
    const auto seen = trial.output<double>(steps.size() * n);
    follow_kernels(static_cast<std::int64_t>(n), x.data(), seen.data());
    for (std::size_t step = 0; step < steps.size(); ++step) {
      trial.expect_each(steps.at(step), seen.subspan(step * n, n),
                        [&](std::size_t i) { return x[i] + static_cast<double>(step + 1); });
    }
  }
}
