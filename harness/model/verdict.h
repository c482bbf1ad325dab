#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fcuda {

enum class Verdict {
  pass,
  wrong_result,
  crash,
  timeout,
  cuda_error,
  compile_error,
  compiler_crash,
  link_error,
  unsupported,
  skipped,
  syntax_only,
  noticed,  // pitfalls only
  latent,   // pitfalls only
};

std::string name_of(Verdict verdict);
Verdict verdict_named(std::string_view name);
std::vector<Verdict> verdicts_named(const std::vector<std::string>& names);
bool is_failure(Verdict verdict);
// False where nothing ran to an end that could be judged.
bool was_judged(Verdict verdict);

// What came of building or running one variant.
struct Outcome {
  Verdict verdict = Verdict::pass;
  std::string expected;
  std::string observed;
};

inline const std::string host_device = "host";
inline const std::string gpu_device = "gpu";
inline const std::string correct_variant = "correct";
inline const std::string mutant_variant = "idle_callee";

}  // namespace fcuda
