#include "handover.h"

void fcuda_benchmark(fcuda::Bench& bench) { measure_handover(bench, "openacc"); }
