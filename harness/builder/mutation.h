#pragma once

#include "builder/toolchain.h"

namespace fcuda {

// Returns `objects` with the Fortran ones replaced by copies in `directory`, whose calls into the others do
// nothing and return 0. If there is no such call, those to CUDA and to the module's engine are idled instead.
// Returns nothing if no call could be changed.
Words with_idle_callees(const Toolchain& toolchain, Words objects, const fs::path& directory);

}  // namespace fcuda
