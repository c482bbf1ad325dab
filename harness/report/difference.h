#pragma once

#include "model/results.h"
#include "report/document.h"

namespace fcuda {

enum class Change { slower, faster, ambiguous, same };

Change judge_change(const Timing& before, const Timing& after);

struct Difference {
  Document document;
  int regressions = 0;
};

// Throws if the runs have nothing in common. `list_all` also lists the timings that are the same.
Difference compare_runs(const Results& before, const Results& after, bool list_all);

}  // namespace fcuda
