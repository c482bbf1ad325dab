#include "runner/judge.h"

namespace fcuda {
namespace {

CaseResult plain_result(const Case& subject, const std::string& variant, const Compiler& compiler,
                        const std::string& device, const Outcome& outcome) {
  return {subject.id, variant,          compiler.label,   device, outcome.verdict,
          false,      outcome.expected, outcome.observed, ""};
}

}  // namespace

CaseResult judge_correct(const Case& subject, const Compiler& compiler, const std::string& device,
                         const Outcome& outcome) {
  CaseResult result = plain_result(subject, correct_variant, compiler, device, outcome);
  // A different failure in the same case is not that bug.
  const auto bug = compiler.known_bug(subject.id);
  if (bug && (has(bug->verdicts, outcome.verdict) || outcome.verdict == Verdict::pass)) {
    result.known = true;
    result.note = bug->describe();
  }
  return result;
}

CaseResult judge_pitfall(const Case& subject, const Variant& pitfall, const Compiler& compiler,
                         const std::string& device, const Outcome& outcome) {
  CaseResult result = plain_result(subject, pitfall.name, compiler, device, outcome);
  if (has(pitfall.shows_as, outcome.verdict)) {
    result.verdict = Verdict::noticed;
    result.note = "shows as " + name_of(outcome.verdict);
  } else if (outcome.verdict == Verdict::pass && pitfall.undefined) {
    result.verdict = Verdict::latent;
    result.note = "its undefined behaviour happens to work here";
  } else if (outcome.verdict == Verdict::pass) {
    result.verdict = Verdict::wrong_result;
    result.expected = "the pitfall is noticed";
    result.observed = "the wrong code passed the case's check";
  } else if (is_failure(outcome.verdict)) {
    result.note = "the pitfall failed, but not in a way that its mistake explains";
  }
  return result;
}

Outcome outcome_without(const GpuStatus& gpu) {
  if (gpu.state == GpuStatus::State::broken) return {Verdict::cuda_error, "a usable GPU", gpu.reason};
  return {Verdict::skipped, "", gpu.reason};
}

}  // namespace fcuda
