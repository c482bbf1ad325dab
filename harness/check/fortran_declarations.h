#pragma once

#include <set>

#include "check/declaration.h"

namespace fcuda::check {

// The bind(C) entities in flang's dump of one file. flang gives a declaration with an error the default kind,
// so one of the `doubtful` names that has it gets an unknown type.
std::vector<DeclarationRef> declarations_in(std::string_view dump, const fs::path& file,
                                            const std::set<std::string>& doubtful);

}  // namespace fcuda::check
