#include <fcuda/trial.h>

extern "C" int owners_of_the_copy();
extern "C" int owners();

void fcuda_expectation(fcuda::Trial& trial) {
  trial.expect("owners while only the copy is left", owners_of_the_copy(), 1);
  trial.expect("owners after its scope", owners(), 0);
}
