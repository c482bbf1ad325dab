#include <fcuda/trial.h>

extern "C" int move_particle(const double* velocity, const int* steps, double* position, int* calls);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto velocity = trial.random<double>();
  const auto steps = trial.random<int>();
  const auto start = trial.random<double>();
  const auto calls_before = trial.random<int>();
  double position = start;
  int calls = calls_before;
  trial.expect_cuda_success(move_particle(&velocity, &steps, &position, &calls));
  trial.expect("position", position, start + velocity * steps);
  trial.expect("calls", calls, calls_before + 1);
}
