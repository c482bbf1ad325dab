#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "fcuda/bench.h"
#include "model/results.h"
#include "worker/ranks.h"

namespace fcuda {

using TimingSink = std::function<void(const std::vector<Timing>&)>;

// Hands over the timings of each comparison as it ends. An effort of 0 is a rehearsal, which times nothing.
Outcome run_benchmark(void (*benchmark)(Bench&), Ranks& ranks, std::uint64_t seed, int effort,
                      const TimingSink& sink);

}  // namespace fcuda
