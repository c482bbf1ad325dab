#include <fcuda/trial.h>

extern "C" int fetch_answer(const double* given, double* seen);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto given = trial.random<double>();
  const auto seen = trial.output<double>(1);
  trial.expect_cuda_success(fetch_answer(&given, seen.data()));
  trial.expect("the answer", seen[0], given);
}
