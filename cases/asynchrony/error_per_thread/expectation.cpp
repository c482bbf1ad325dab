#include <fcuda/trial.h>

extern "C" void fail_in_one_thread(int* errors);

void fcuda_expectation(fcuda::Trial& trial) {
  const int invalid_device = 101;
  const auto errors = trial.output<int>(2);
  fail_in_one_thread(errors.data());
  trial.expect("the first thread's error", errors[0], 0);
  if (errors[1] == -1) trial.skip("OpenMP is limited to one thread");
  trial.expect("the second thread's error", errors[1], invalid_device);
}
