#include "runner/gpu_turn.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace fcuda {

GpuTurn::GpuTurn(const fs::path& device, bool alone, const std::function<void()>& before_waiting)
    : descriptor_(open(device.c_str(), O_RDONLY | O_CLOEXEC)) {
  const int kind = alone ? LOCK_EX : LOCK_SH;
  if (descriptor_ < 0 || flock(descriptor_, kind | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  before_waiting();
  flock(descriptor_, kind);
}

GpuTurn::~GpuTurn() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace fcuda
