#pragma once

#include <string>

#include "model/results.h"
#include "model/suite.h"

namespace fcuda {

struct GpuStatus {
  enum class State { usable, absent, broken };
  State state = State::absent;
  std::string reason;  // why it is not usable
  std::string name{};
  std::string driver{};
  std::string address{};
  bool takes_turns = false;  // it is in exclusive mode, or has no memory for several contexts

  [[nodiscard]] bool is_usable() const { return state == State::usable; }
};

// A GPU that is required, or present, and cannot be used is `broken`: a failure, not a skip.
GpuStatus probe_gpu(const Suite& suite, bool required, const fs::path& system_root = "/");

// A result file with all but its verdicts and timings.
Results describe_run(const Suite& suite, const std::vector<Compiler>& compilers, const GpuStatus& gpu,
                     std::uint32_t seed);

}  // namespace fcuda
