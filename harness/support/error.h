#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace fcuda {

// A reason why a command cannot do its job, worded for the user.
class Error : public std::runtime_error {
 public:
  template <class... Arguments>
  explicit Error(fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

enum ExitStatus : int { exit_fine = 0, exit_findings = 1, exit_cannot_work = 2 };

inline int exit_status(bool has_findings) { return has_findings ? exit_findings : exit_fine; }

}  // namespace fcuda
