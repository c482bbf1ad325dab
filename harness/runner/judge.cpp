#include "runner/judge.h"

#include "runner/worker.h"

namespace fcuda {
namespace {

const std::string not_found = "cannot open shared object file";

CaseResult plain_result(const std::string& id, const std::string& variant, const Compiler& compiler,
                        const std::string& device, const Outcome& outcome) {
  return {id,    variant,          compiler.label,   device, outcome.verdict,
          false, outcome.expected, outcome.observed, ""};
}

CaseResult with_known_bug(CaseResult result, const Compiler& compiler) {
  // A different failure in the same case is not that bug.
  const auto bug = compiler.known_bug(result.name());
  const bool succeeded = was_judged(result.verdict) && !is_failure(result.verdict);
  if (bug && (has(bug->verdicts, result.verdict) || succeeded)) {
    result.known = true;
    result.note = bug->describe();
  }
  return result;
}

}  // namespace

CaseResult judge_named(const std::string& id, const Compiler& compiler, const std::string& device,
                       const Outcome& outcome) {
  return with_known_bug(plain_result(id, correct_variant, compiler, device, outcome), compiler);
}

CaseResult judge_pitfall(const Case& subject, const Variant& pitfall, const Compiler& compiler,
                         const std::string& device, const Outcome& outcome) {
  CaseResult result = plain_result(subject.id, pitfall.name, compiler, device, outcome);
  if (has(pitfall.shows_as, outcome.verdict)) {
    result.verdict = Verdict::noticed;
    result.note = "shows as " + name_of(outcome.verdict);
  } else if (outcome.verdict == Verdict::pass && pitfall.undefined) {
    result.verdict = Verdict::latent;
    result.note = "its undefined behaviour happens to work here";
  } else if (outcome.verdict == Verdict::pass) {
    result.verdict = Verdict::wrong_result;
    result.expected = pitfall.must_be_rejected() ? "the compiler rejects it" : "the mistake is noticed";
    result.observed = pitfall.must_be_rejected() ? "it compiles" : "the wrong code passed the case's check";
  } else if (is_failure(outcome.verdict)) {
    result.note = "the pitfall failed, but not in a way that its mistake explains";
  }
  return with_known_bug(result, compiler);
}

Outcome outcome_without(const GpuStatus& gpu) {
  if (gpu.state == GpuStatus::State::broken) return {Verdict::cuda_error, "a usable GPU", gpu.reason};
  return {Verdict::skipped, "", gpu.reason};
}

Outcome unless_library_is_absent(const Case& subject, const Outcome& outcome) {
  for (const auto& name : subject.libraries) {
    if (outcome.observed.starts_with("lib" + name) && contains(outcome.observed, not_found))
      return {Verdict::skipped, "", "the CUDA toolkit's lib" + name + " was not found on this machine"};
  }
  return outcome;
}

bool has_system_cause(const CaseResult& result) {
  return result.fails_run(false) &&
         (result.expected == worker_starts || contains(result.observed, not_found));
}

}  // namespace fcuda
