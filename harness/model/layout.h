#pragma once

#include <string>

#include "support/files.h"

namespace fcuda {

// Where the builder puts things and the runner finds them. Nothing here depends on the source tree.
struct Layout {
  fs::path root;

  [[nodiscard]] fs::path compiler(const std::string& label) const { return root / "compilers" / label; }
  // Source files that `repro` copies beside a case.
  [[nodiscard]] fs::path kit(const std::string& name) const { return root / "kits" / name; }
  [[nodiscard]] fs::path sources(const std::string& id) const { return root / id / "sources"; }
  [[nodiscard]] fs::path callees(const std::string& id, const std::string& device) const {
    return root / id / "callees" / device;
  }
  [[nodiscard]] fs::path callers(const std::string& id, const std::string& label) const {
    return root / id / "callers" / label;
  }
  [[nodiscard]] fs::path build_record(const std::string& id, const std::string& label) const {
    return callers(id, label) / "outcomes.json";
  }
  [[nodiscard]] fs::path library(const std::string& id, const std::string& label, const std::string& variant,
                                 const std::string& device) const {
    return callers(id, label) / variant / (device + ".so");
  }
  [[nodiscard]] fs::path program(const std::string& id, const std::string& label, const std::string& variant,
                                 const std::string& device) const {
    return callers(id, label) / variant / device / "program";
  }
  // A program's expectation is a library of its own.
  [[nodiscard]] fs::path expectation(const std::string& id) const { return sources(id) / "expectation.so"; }
};

inline const std::string descriptor_header_name = "ISO_Fortran_binding.h";

}  // namespace fcuda
