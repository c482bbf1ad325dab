#pragma once

#include <functional>

#include "support/files.h"

namespace fcuda {

// Keeps a benchmark from sharing a GPU with another fcuda run, of any user. Tests may share one.
class GpuTurn {
 public:
  // Locks `device`, which is the GPU's folder in /sys, so that nothing is left behind. A system that has no
  // such folder goes without.
  GpuTurn(const fs::path& device, bool alone, const std::function<void()>& before_waiting);
  GpuTurn(const GpuTurn&) = delete;
  GpuTurn& operator=(const GpuTurn&) = delete;
  ~GpuTurn();

 private:
  int descriptor_;
};

}  // namespace fcuda
