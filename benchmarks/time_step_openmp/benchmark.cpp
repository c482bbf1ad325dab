#include "time_step.h"

void fcuda_benchmark(fcuda::Bench& bench) {
  TimeSteps(bench).measure("time_step_openmp", /*is_about_pinning=*/false);
}
