#include <fcuda/trial.h>

extern "C" int extent_from(const int* first, const int* last, const double* values);

void fcuda_expectation(fcuda::Trial& trial) {
  const int first = 5;
  const auto values = trial.random_array<double>(18);
  for (const int last : {7, 4, 1})
    trial.expect("extent", extent_from(&first, &last, values.data()), last == 7 ? 3 : 0);
}
