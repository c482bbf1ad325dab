#pragma once

#include <clang-c/Index.h>

#include <set>

#include "check/declaration.h"

namespace fcuda::check {

using Names = std::set<std::string, std::less<>>;

// The functions and variables of a unit that have a wanted name, and its structures whose name is wanted in
// lower case. The user's other functions come with their names alone, as do all if `lists_libraries`.
std::vector<DeclarationRef> declarations_in(CXTranslationUnit unit, const Names& wanted,
                                            bool lists_libraries);

std::string text_of(CXString text);
Location location_of(CXSourceLocation location);

}  // namespace fcuda::check
