#include <fcuda/trial.h>

extern "C" void rotate_and_free(int statement, const int* x, int* seen, int* left);

void fcuda_expectation(fcuda::Trial& trial) {
  int statement = 0;
  for (const char* name : {"cshift", "an array constructor", "source=", "a section", "value and a result"}) {
    const auto x = trial.random_array<int>(3);
    const auto seen = trial.output<int>(3);
    const auto left = trial.output<int>(2);
    rotate_and_free(statement++, x.data(), seen.data(), left.data());
    trial.expect_each(name, seen, [&](std::size_t i) { return x[(i + 1) % 3]; });
    trial.expect("handles left after a free through a copy", left[0], 0);
    trial.expect("memory left after it", left[1], 0);
  }
}
