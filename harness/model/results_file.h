#pragma once

#include "model/results.h"
#include "support/files.h"

namespace fcuda {

constexpr int results_schema = 1;

std::string name_of(Role role);

void save_results(const fs::path& path, const Results& results);
// Throws an Error that names the file and what is wrong with it.
Results load_results(const fs::path& path);

}  // namespace fcuda
