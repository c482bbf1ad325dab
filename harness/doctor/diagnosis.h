#pragma once

#include <string>
#include <vector>

namespace fcuda {

// One link of the chain that leads from a source file to a running kernel.
struct Diagnosis {
  enum class State { ok, warning, broken, unchecked };
  std::string link;
  State state = State::ok;
  std::string found;
  std::string cause{};  // a fixed name, for programs
  std::string fix{};

  [[nodiscard]] bool is_broken() const { return state == State::broken; }
};

using Diagnoses = std::vector<Diagnosis>;

}  // namespace fcuda
