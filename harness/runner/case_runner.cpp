#include "runner/case_runner.h"

#include "runner/judge.h"

namespace fcuda {

CaseRunner::CaseRunner(const Suite& suite, Compiler compiler, std::string device, GpuStatus gpu,
                       RunOptions options)
    : suite_(suite),
      compiler_(std::move(compiler)),
      device_(std::move(device)),
      gpu_(std::move(gpu)),
      options_(std::move(options)) {}

CaseResult CaseRunner::run(const Case& subject, const Variant& variant) {
  if (variant.is_pitfall()) {
    return judge_pitfall(subject, variant, compiler_, device_, pitfall_outcome(subject, variant));
  }
  return judge_correct(subject, compiler_, device_, correct_outcome(subject));
}

const Outcome& CaseRunner::correct_outcome(const Case& subject) {
  if (!correct_outcomes_.contains(subject.id)) {
    const bool lacks_gpu = device_ == gpu_device && !gpu_.is_usable();
    correct_outcomes_[subject.id] =
        lacks_gpu ? outcome_without(gpu_) : build_and_run(subject, subject.variants.front());
  }
  return correct_outcomes_.at(subject.id);
}

Outcome CaseRunner::pitfall_outcome(const Case& subject, const Variant& pitfall) {
  // A pitfall proves something only where the code without the mistake works.
  const Outcome& correct = correct_outcome(subject);
  if (is_failure(correct.verdict)) return {Verdict::skipped, "", "the correct variant fails"};
  if (correct.verdict != Verdict::pass && correct.verdict != Verdict::syntax_only) return correct;
  return build_and_run(subject, pitfall);
}

Outcome CaseRunner::build_and_run(const Case& subject, const Variant& variant) {
  Outcome built = suite_.build_outcome(subject, compiler_, variant, device_);
  if (built.verdict != Verdict::pass) return built;
  if (!options_.stress && !subject.stress.empty()) {
    return {Verdict::skipped, "", "needs --stress: " + subject.stress};
  }
  if (!options_.stress && variant.faults_gpu && device_ == gpu_device) {
    return {Verdict::skipped, "", "needs --stress: it faults the GPU, which the driver logs"};
  }
  if (variant.undefined) {
    std::unique_ptr<Worker> own_worker;
    return run_in(own_worker, subject, variant);
  }
  const auto is_surprise = [&](const Outcome& outcome) {
    return is_failure(outcome.verdict) && !has(variant.shows_as, outcome.verdict);
  };
  const bool had_company = shared_worker_ != nullptr;
  Outcome outcome = run_in(shared_worker_, subject, variant);
  if (is_surprise(outcome) && had_company) {
    shared_worker_.reset();  // an earlier case may be to blame
    outcome = run_in(shared_worker_, subject, variant);
  }
  if (is_surprise(outcome)) shared_worker_.reset();
  return outcome;
}

Outcome CaseRunner::run_in(std::unique_ptr<Worker>& worker, const Case& subject, const Variant& variant) {
  if (!worker)
    worker =
        std::make_unique<Worker>(suite_.worker(options_.sanitizer.empty() ? device_ : options_.sanitizer));
  Outcome outcome =
      worker->run_case(suite_.layout.library(subject.id, compiler_.label, variant.name, device_),
                       options_.seed, Seconds(options_.timeout * (subject.stress.empty() ? 1 : 10)));
  if (!worker->is_usable()) worker.reset();
  return outcome;
}

}  // namespace fcuda
