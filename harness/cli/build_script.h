#pragma once

#include "model/compiler.h"

// The build.sh of a reproducer. Its commands call "$FC", "$CC", "$CXX" and "$NVCC".
namespace fcuda {

// A word that starts with "$ stays as it is, the compiler becomes "$FC", and all else is quoted.
std::string script_line(const Compiler& compiler, const Words& command);

void write_build_script(const fs::path& directory, const Compiler& compiler, const std::string& summary,
                        const std::string& commands);

}  // namespace fcuda
