#include <fcuda/trial.h>

extern "C" void launch_on_nothing(int* statuses);

void fcuda_expectation(fcuda::Trial& trial) {
  const int illegal_address = 700;
  const auto statuses = trial.output<int>(3);
  trial.expect_lasting_cuda_error(illegal_address);
  launch_on_nothing(statuses.data());
  trial.expect_each("the launch's, the wait's and a later call's status", statuses,
                    [&](std::size_t i) { return i == 0 ? 0 : illegal_address; });
}
