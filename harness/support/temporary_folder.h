#pragma once

#include "support/files.h"

namespace fcuda {

fs::path temporary_root();

// Removed with all that it holds, even if this process is killed.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  fs::path path;

 private:
  int janitor_ = 0;
  int lifeline_ = -1;
};

}  // namespace fcuda
