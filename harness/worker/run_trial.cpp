#include "worker/run_trial.h"

#include <fmt/format.h>

#include "support/text.h"
#include "worker/device.h"
#include "worker/workspace.h"

namespace fcuda {
namespace {

class WorkerTrial final : public WithWorkspace<Trial> {
 public:
  using WithWorkspace::WithWorkspace;
  Words observations;

  void expect_cuda_success(int status) override { throw_unless_cuda_success(status); }

  void observe(const char* what, long long value) override {
    observations.push_back(fmt::format("{} = {}", what, value));
  }

  void skip(const char* reason) override { throw Ended{{Verdict::skipped, "", reason}}; }

  void require_memory(std::size_t host_bytes, std::size_t device_bytes) override {
    const auto shortage = memory_shortage(static_cast<double>(host_bytes), static_cast<double>(device_bytes));
    if (!shortage.empty()) skip(shortage.c_str());
  }

 protected:
  void mismatch(const char* what, const char* expected, const char* observed) override {
    throw Ended{{Verdict::wrong_result, fmt::format("{}: {}", what, expected),
                 fmt::format("{}: {}", what, observed)}};
  }
};

}  // namespace

Outcome run_trial(void (*expectation)(Trial&), std::uint64_t seed) {
  WorkerTrial trial(seed);
  try {
    expectation(trial);
    throw_unless_cuda_success(device::settle());
    trial.workspace.check_guards();
    return {Verdict::pass, "", join(trial.observations, ", ")};
  } catch (Ended& ended) {
    // Queued work must end while its arrays still exist.
    const int pending = device::settle();
    if (pending != 0 && ended.outcome.verdict == Verdict::wrong_result) {
      ended.outcome.observed += ", after an unchecked " + device::error_text(pending);
    }
    return ended.outcome;
  }
}

}  // namespace fcuda
