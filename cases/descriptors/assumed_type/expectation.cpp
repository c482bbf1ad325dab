#include <fcuda/trial.h>

extern "C" void classify_each(int* classes);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto classes = trial.output<int>(4);
  classify_each(classes.data());
  trial.expect_each("classes", classes, [&](std::size_t i) { return std::array{104, 204, 308, 416}[i]; });
}
