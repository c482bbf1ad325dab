#include <fcuda/trial.h>

extern "C" void observe_ordering(std::int64_t n, const double* x, double* seen, double* seconds);

void fcuda_expectation(fcuda::Trial& trial) {
  constexpr std::array steps{
      "after a kernel",     "after the default stream", "before an upload",    "pinned",
      "after fcuda_wait",   "after an event",           "after fcuda_elapsed", "after the device",
      "pinned and strided", "in reused memory"};
  for (const std::size_t n : {100, 200'003}) {  // copied directly, and staged
    const auto x = trial.random_array<double>(n);
    const auto seen = trial.output<double>(steps.size() * n);
    double seconds = -1;
    observe_ordering(static_cast<std::int64_t>(n), x.data(), seen.data(), &seconds);
    for (std::size_t step = 0; step < steps.size(); ++step) {
      trial.expect_each(steps.at(step), seen.subspan(step * n, n),
                        [&](std::size_t i) { return x[i] + static_cast<double>(step + 1); });
    }
    trial.expect("the elapsed time is set", seconds >= 0, true);
  }
}
