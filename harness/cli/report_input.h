#pragma once

#include "cli/commands.h"
#include "report/cluster.h"
#include "report/exports.h"

namespace fcuda {

struct ReportInput {
  std::vector<NamedResults> runs;  // each gets its own tables
  Survey survey;                   // the files that are merged
};

ReportInput load_input(const ReportOptions& options, bool may_merge);

}  // namespace fcuda
