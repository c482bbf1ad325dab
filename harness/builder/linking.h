#pragma once

#include "builder/toolchain.h"
#include "model/case.h"
#include "model/compiler.h"

namespace fcuda {

// The final link of one variant for one device.
struct Link {
  const Toolchain& toolchain;
  const Case& subject;
  const Compiler& compiler;
  const Variant& variant;
  const std::string& device;

  // A shared library that a worker loads.
  [[nodiscard]] Outcome library(Words objects, bool with_engine) const;
  // An executable, by the case's own script.
  [[nodiscard]] Outcome program(const Words& objects) const;
};

}  // namespace fcuda
