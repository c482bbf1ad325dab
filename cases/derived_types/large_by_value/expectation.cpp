#include <fcuda/trial.h>

extern "C" void widths_of(const double* corners, const double* margin, double* widths);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto corners = trial.random_array<double>(6);
  const auto margin = trial.random<double>();
  const auto widths = trial.output<double>(2);
  widths_of(corners.data(), &margin, widths.data());
  trial.expect("the grown width", widths[0], corners[5] + margin - corners[2]);
  trial.expect("the caller's width", widths[1], corners[5] - corners[2]);
}
