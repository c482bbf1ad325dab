#pragma once

#include <map>

#include "check/fortran_places.h"
#include "check/pairing.h"

namespace fcuda::check {

struct Side {
  Location location;
  std::string declaration;
};

struct Finding {
  std::string name;
  Rule rule;
  std::string message;
  std::string fix;
  Side fortran;
  std::optional<Side> c;
  Words affects{};        // the binding names that it bears on
  std::string example{};  // the pitfall that demonstrates it

  [[nodiscard]] const char* severity() const { return rule == Rule::undefined ? "warning" : "error"; }
};

struct Verdicts {
  std::vector<Finding> findings;  // by file and line
  std::size_t suppressed = 0;
  Pairing pairing;
  std::vector<Unreadable> unreadable;
};

inline const std::string suppression = "fcuda-check: ignore";

// Gives each problem its places, and leaves out those that a comment suppresses.
Verdicts place_findings(Pairing pairing, const Flang& flang, std::vector<Source> sources);

}  // namespace fcuda::check
