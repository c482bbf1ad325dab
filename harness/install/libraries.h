#pragma once

#include "model/suite.h"

namespace fcuda {

void copy_into(const fs::path& file, const fs::path& target);

// Copies the shared libraries that a node without compilers or a toolkit would lack.
void bundle_libraries(const Suite& built, const Suite& installed);

}  // namespace fcuda
