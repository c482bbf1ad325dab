#include "runner/gpu_status.h"

#include <fmt/chrono.h>

#include "runner/worker.h"
#include "support/error.h"
#include "support/machine.h"

namespace fcuda {

GpuStatus probe_gpu(const Suite& suite, bool required, const fs::path& system_root) {
  using enum GpuStatus::State;
  required = required || suite.gpu_option == "enabled";
  if (suite.gpu_option == "disabled")
    return {required ? broken : absent, "built with -Dgpu=disabled", "", ""};
  std::string cause = "this build found no CUDA toolkit";
  try {
    if (!suite.toolkit.empty()) {
      const Worker worker(suite.worker(gpu_device));
      return {usable, "", worker.device_name, trim(nvidia_driver_version() + " (" + worker.driver + ")"),
              worker.exclusive};
    }
  } catch (const Error& error) {
    cause = error.what();
  }
  if (has_nvidia_gpu(system_root)) return {broken, "an NVIDIA GPU is present but unusable: " + cause, "", ""};
  if (required) return {broken, "a GPU is required, and this machine has no NVIDIA GPU", "", ""};
  return {absent, "no NVIDIA GPU on this machine", "", ""};
}

Results describe_run(const Suite& suite, const std::vector<Compiler>& compilers, const GpuStatus& gpu,
                     std::uint32_t seed) {
  Results results;
  results.date = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
  results.commit = suite.commit;
  results.seed = seed;
  results.system = {gpu.name, gpu.driver, suite.toolkit, cpu_name(), static_cast<int>(usable_cores()),
                    os_name()};
  for (const auto& compiler : compilers) {
    results.compilers.push_back(
        {compiler.label, compiler.profile.name, compiler.version, anonymise(shell_join(compiler.flags))});
  }
  results.not_run = suite.absent_profiles();
  return results;
}

}  // namespace fcuda
