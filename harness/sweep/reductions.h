#pragma once

#include "sweep/signature.h"

namespace fcuda::sweep {

std::size_t complexity(const Signature& signature);

// The signatures that are one step simpler, the boldest steps first. No chain of them is endless.
std::vector<Signature> reductions_of(const Signature& signature);

}  // namespace fcuda::sweep
