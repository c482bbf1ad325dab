#pragma once

#include "builder/toolchain.h"
#include "model/case.h"

namespace fcuda {

// Copies every variant's sources into the suite, and compiles the expectation.
void build_expectation(const Toolchain& toolchain, const Case& subject);

void build_callees(const Toolchain& toolchain, const Case& subject, const std::string& device);

// The objects that the two steps above made.
Words callee_objects(const Toolchain& toolchain, const Case& subject, const Variant& variant,
                     const std::string& device);
fs::path expectation_object(const Toolchain& toolchain, const Case& subject);

// The first of the case's libraries that is not installed, or empty.
std::string missing_library(const Toolchain& toolchain, const Case& subject);

}  // namespace fcuda
