#pragma once

#include <string>
#include <vector>

#include "support/files.h"
#include "support/text.h"

namespace fcuda {

struct SharedLibrary {
  std::string name;       // as it is asked for, such as libgfortran.so.5
  fs::path file;          // empty if it was not found
  std::string needed_by;  // the first file that asks for it
};

struct LoadPlan {
  std::vector<SharedLibrary> libraries;
  Words complaints;  // such as a symbol version that a library lacks
};

// What the system's loader would load with `file`, which is not run.
LoadPlan plan_loading(const fs::path& file, const Words& settings = {});

}  // namespace fcuda
