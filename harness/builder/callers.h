#pragma once

#include "builder/toolchain.h"
#include "model/case.h"
#include "model/compiler.h"

namespace fcuda {

// Compiles and links every variant for every device, and records each outcome.
// Whatever the Fortran compiler does is a verdict, never an error.
void build_callers(const Toolchain& toolchain, const Case& subject, const Compiler& compiler);

}  // namespace fcuda
