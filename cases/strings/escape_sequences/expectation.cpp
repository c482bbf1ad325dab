#include <fcuda/trial.h>

extern "C" int lines_of_source();

void fcuda_expectation(fcuda::Trial& trial) { trial.expect("lines", lines_of_source(), 2); }
