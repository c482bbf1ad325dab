#pragma once

#include <optional>

#include "doctor/diagnosis.h"
#include "model/suite.h"

namespace fcuda {

// The toolkit on PATH, once it has compiled a kernel.
struct WorkingToolkit {
  Words nvcc;               // with the flags that it needs here
  fs::path runtime_folder;  // holds libcudart
};

struct ToolchainReport {
  Diagnoses diagnoses;
  std::optional<WorkingToolkit> toolkit;
};

// The build's compilers that exist here, and then those on PATH. A request is a label or a command.
std::vector<Compiler> compilers_here(const Suite& suite, const Words& requests);

ToolchainReport diagnose_toolchain(const Suite& suite, const std::vector<Compiler>& compilers);

// Why nvcc printed `output` and failed.
Diagnosis diagnose_nvcc_failure(const std::string& output);

}  // namespace fcuda
