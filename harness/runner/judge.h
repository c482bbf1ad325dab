#pragma once

#include "model/case.h"
#include "model/compiler.h"
#include "model/results.h"
#include "runner/gpu_status.h"

namespace fcuda {

// The result of a correct variant, a benchmark or a signature, marked if it is one of the compiler's known
// bugs.
CaseResult judge_named(const std::string& id, const Compiler& compiler, const std::string& device,
                       const Outcome& outcome);

CaseResult judge_pitfall(const Case& subject, const Variant& pitfall, const Compiler& compiler,
                         const std::string& device, const Outcome& outcome);

// What stands for any run on a GPU that cannot be used.
Outcome outcome_without(const GpuStatus& gpu);

// The toolkit's libraries are optional on the node that runs, as on the one that builds.
Outcome unless_library_is_absent(const Case& subject, const Outcome& outcome);

// True if the case never ran, because this system cannot start its worker or load what it needs.
bool has_system_cause(const CaseResult& result);

}  // namespace fcuda
