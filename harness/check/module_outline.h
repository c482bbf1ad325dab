#pragma once

#include "check/declaration.h"

namespace fcuda::check {

// flang writes no module file for a source with errors, such as a `use mpi` that it cannot follow. This is
// Fortran for what other files' interfaces may need of its modules: kinds, and bind(C) types.
std::string outline_modules(std::string_view dump, const std::vector<DeclarationRef>& declarations);

}  // namespace fcuda::check
