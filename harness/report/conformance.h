#pragma once

#include "model/results.h"
#include "report/document.h"

namespace fcuda {

// The machine, the run and the compilers.
Document describe_setup(const Results& results);

// Each failure and known bug, with its expected and observed values.
Document describe_failures(const Results& results);

// The case-by-compiler matrix of each device, failing rows first.
Document describe_matrix(const Results& results);

// For each device: the counts, and why anything was skipped.
Document describe_totals(const Results& results);

// Expected, observed and note, a line each.
std::string detail_of(const CaseResult& result);

}  // namespace fcuda
