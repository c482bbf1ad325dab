#pragma once

#include "model/compiler.h"
#include "sweep/sources.h"

namespace fcuda::sweep {

// Builds and runs the signatures in batches, on all cores, in a temporary folder.
std::vector<Outcome> try_signatures(const Compiler& compiler, const std::vector<Signature>& signatures);

// Writes one signature's sources into `directory`, and returns the commands that build and run them there.
// `c_compiler` and `cxx` are the words that stand for those.
std::vector<Words> write_reproducer(const Compiler& compiler, const Signature& signature,
                                    const fs::path& directory, const Words& c_compiler, const Words& cxx);

}  // namespace fcuda::sweep
