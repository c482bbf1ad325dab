#include <fcuda/trial.h>

extern "C" void call_complex_function(const int* marker, double* z);
extern "C" const int* expected_marker;
extern "C" int had_hidden_argument;

void fcuda_expectation(fcuda::Trial& trial) {
  const auto marker = trial.random_array<int>(1);
  const auto z = trial.output<double>(2);
  expected_marker = marker.data();
  call_complex_function(marker.data(), z.data());
  trial.expect_each("the parts of z", z, [&](std::size_t i) { return marker[0] * static_cast<int>(i + 1); });
  trial.observe("result through a hidden argument", had_hidden_argument);
}
