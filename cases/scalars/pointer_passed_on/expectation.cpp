#include <fcuda/trial.h>

extern "C" double pass_handle_on(const double* const* handle);

void fcuda_expectation(fcuda::Trial& trial) {
  const double* handle = trial.random_array<double>(1).data();
  const double negated = pass_handle_on(&handle);
  trial.expect("the negated element", negated, -*handle);
}
