#pragma once

#include "builder/toolchain.h"
#include "model/compiler.h"

namespace fcuda {

// Tries each feature of the compiler's profile, and the system's MPI. Most need a package of their own.
std::map<std::string, Feature> probe_features(const Toolchain& toolchain, const Compiler& compiler,
                                              const fs::path& scratch);

}  // namespace fcuda
