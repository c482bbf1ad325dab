#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/results.h"
#include "support/process.h"

namespace fcuda {

// The runner's end of one worker process.
class Worker {
 public:
  // Throws if the worker cannot use its device.
  explicit Worker(const fs::path& executable);
  ~Worker();

  Outcome run_case(const fs::path& library, const Words& program, std::uint64_t seed, Seconds limit);
  // The limit holds for each comparison.
  Outcome run_benchmark(const fs::path& library, std::uint64_t seed, int effort, Seconds limit,
                        const std::function<void(const std::vector<Timing>&)>& sink);

  // False after a crash, a hang or a sticky CUDA error.
  [[nodiscard]] bool is_usable() const { return usable_; }

  std::string device_name;
  std::string driver;
  bool exclusive = false;

 private:
  Outcome ask(const std::string& request, Seconds limit,
              const std::function<void(const std::vector<Timing>&)>& sink);

  Process process_;
  bool usable_ = true;
};

}  // namespace fcuda
