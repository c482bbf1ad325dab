#pragma once

#include <cstdint>

#include "sweep/signature.h"

namespace fcuda::sweep {

// The same on every machine. A longer list starts with a shorter one of the same seed.
std::vector<Signature> random_signatures(std::size_t count, std::uint32_t seed);

}  // namespace fcuda::sweep
