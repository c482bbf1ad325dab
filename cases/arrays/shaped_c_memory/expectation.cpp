#include <fcuda/trial.h>

extern "C" double table_entry(const int* i, const int* j);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const int i : {0, 1, 2}) {
    for (const int j : {0, 1, 2}) trial.expect("entry", table_entry(&i, &j), 10 * i + j);
  }
}
