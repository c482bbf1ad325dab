#pragma once

#include <string>
#include <vector>

#include "model/results.h"

// Formats for other programs.
namespace fcuda {

struct NamedResults {
  std::string file;
  Results results;
};

// One row for each verdict and each timing.
std::string render_csv(const std::vector<NamedResults>& runs);

// A known bug is a skipped test unless `strict`.
std::string render_junit(const Results& results, bool strict);

}  // namespace fcuda
