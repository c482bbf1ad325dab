#include <fcuda/trial.h>

extern "C" void classify(const int* number, int* truths);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const int number : {2, -2, 256}) {
    const auto truths = trial.output<int>(3);
    classify(&number, truths.data());
    trial.expect_each("truths", truths, [&](std::size_t i) { return i == 2 || (i == 0) == (number > 0); });
  }
}
