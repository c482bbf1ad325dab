#pragma once

#include "doctor/gpu_facts.h"
#include "doctor/toolchain_diagnosis.h"

namespace fcuda {

// Commands that have just built a Fortran program with kernels, or have failed to.
struct LinkLines {
  enum class Proof { ran_kernel, started, failed };
  std::string compiler;
  bool relocatable = false;
  Words lines;
  Proof proof = Proof::failed;
  std::string failure{};
};

// For each compiler, without and with relocatable device code.
std::vector<LinkLines> prove_link_lines(const Suite& suite, const std::vector<Compiler>& compilers,
                                        const WorkingToolkit& toolkit, const GpuFacts& gpu);

}  // namespace fcuda
