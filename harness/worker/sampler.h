#pragma once

#include <vector>

#include "fcuda/bench.h"
#include "model/results.h"

namespace fcuda {

// Times the ways with Google Benchmark, in random interleaved order, checking the result of every sample.
// Gives a Timing for each way, or two if it times a part, without its compiler, device and cache label.
// `effort` multiplies the time spent on each way.
std::vector<Timing> sample_ways(const Comparison& comparison, int effort);

// Runs each way once and checks it, without timing.
void rehearse_ways(const Comparison& comparison);

}  // namespace fcuda
