#pragma once

#include <cstdint>

#include "fcuda/trial.h"
#include "model/verdict.h"

namespace fcuda {

Outcome run_trial(void (*expectation)(Trial&), std::uint64_t seed);

}  // namespace fcuda
