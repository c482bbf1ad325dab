#pragma once

#include "model/compiler.h"
#include "support/process.h"

namespace fcuda {

// Runs one of the Fortran compiler's commands. `refusal` is the verdict if it fails without crashing.
Outcome attempt(const Compiler& compiler, const Words& command, const fs::path& directory, Seconds limit,
                Verdict refusal);

}  // namespace fcuda
