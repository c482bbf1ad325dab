#pragma once

#include <string>

#include "runner/gpu_status.h"
#include "runner/launcher.h"

namespace fcuda {

// If the file cannot be written, the error names another that holds the results.
void save_or_rescue(const fs::path& path, const Results& results);

// The files that `test` or `bench` writes: those that the user named, or this rank's own.
class RunFiles {
 public:
  // Fails now if a file cannot be written. Under a launcher, it also chooses this rank's GPU.
  RunFiles(const Suite& suite, std::string command, std::string json, std::string junit = "");

  [[nodiscard]] bool is_rank() const { return launch_.has_value(); }
  void save(Results& results, const GpuStatus& gpu, bool strict) const;
  // One line, in place of the tables.
  [[nodiscard]] std::string rank_summary(const Results& results, bool strict) const;

 private:
  std::optional<Launch> launch_;
  std::string json_;
  std::string junit_;
};

}  // namespace fcuda
