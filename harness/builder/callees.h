#pragma once

#include "builder/toolchain.h"
#include "model/case.h"

namespace fcuda {

// Copies every variant's sources into the suite, and compiles the expectation.
void build_expectation(const Toolchain& toolchain, const Case& subject);

void build_callees(const Toolchain& toolchain, const Case& subject, const std::string& device);

// All objects that the two steps above made for a variant.
Words callee_objects(const Toolchain& toolchain, const Case& subject, const Variant& variant,
                     const std::string& device);

}  // namespace fcuda
