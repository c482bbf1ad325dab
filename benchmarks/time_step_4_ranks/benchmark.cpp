#include "time_step.h"

void fcuda_benchmark(fcuda::Bench& bench) {
  TimeSteps(bench).measure("time_step_4_ranks", /*is_about_pinning=*/false);
}
