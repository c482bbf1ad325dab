#include "time_step.h"

void fcuda_benchmark(fcuda::Bench& bench) {
  TimeSteps(bench).measure("time_step_one_core", /*is_about_pinning=*/true);
}
