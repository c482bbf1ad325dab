#pragma once

#include <functional>

#include "check/mismatch.h"

namespace fcuda::check {

// Called for two structures that stand in the same place, which is left to the caller to compare.
using MeetStructures = std::function<void(const DeclarationRef& fortran, const DeclarationRef& c)>;

// Two things in the same register or memory.
Found compare_values(const TypeRef& fortran, const TypeRef& c, const MeetStructures& meet);
// Two variables or two components.
Found compare_stored(const Entity& fortran, const Entity& c, const MeetStructures& meet);
Found compare_structures(const Declaration& fortran, const Declaration& c, const MeetStructures& meet);

// A structure of one scalar, such as a wrapped handle, is passed and stored as that scalar.
TypeRef unwrapped(const TypeRef& type);
bool holds_address(const Type& type);

}  // namespace fcuda::check
