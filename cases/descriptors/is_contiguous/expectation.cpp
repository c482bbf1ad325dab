#include <fcuda/trial.h>

extern "C" void test_sections(const double* a, int* answers);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto answers = trial.output<int>(4);
  test_sections(trial.random_array<double>(20).data(), answers.data());
  trial.expect_each("answers", answers, [&](std::size_t i) { return i < 2; });
}
