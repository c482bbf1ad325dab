#include <fcuda/trial.h>

extern "C" void call_plain_c(const double* factor, const double* x, const std::int64_t* increment,
                             std::int64_t* counter, double* scaled);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto factor = trial.random<double>();
  const auto x = trial.random<double>();
  const auto increment = trial.random<std::int64_t>();
  const auto start = trial.random<std::int64_t>();
  std::int64_t counter = start;
  const auto scaled = trial.output<double>(1);
  call_plain_c(&factor, &x, &increment, &counter, scaled.data());
  trial.expect("scaled", scaled[0], factor * x);
  trial.expect("counter", counter, start + increment);
}
