#include <fcuda/trial.h>

extern "C" int signs_differ(const int* x, const int* y);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const int x : {1, -1}) {
    for (const int y : {1, -1}) trial.expect("signs differ", signs_differ(&x, &y), x != y ? 1 : 0);
  }
}
