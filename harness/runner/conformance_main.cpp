// What `meson test` runs: a GoogleTest test for each case and pitfall, reported as TAP.
//   fcuda-conformance BUILD_DIRECTORY COMPILER DEVICE [CASE...] [OPTIONS]

#include <gtest/gtest.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "runner/judge.h"
#include "runner/schedule.h"
#include "support/error.h"

namespace fcuda {
namespace {

struct Options {
  std::string build_directory;
  std::string compiler;
  std::string device;
  Words cases;
  bool known_bug = false;
  bool probe = false;
  Schedule schedule;
  bool strict = false;
  bool require_gpu = false;
};

class VariantTest : public testing::Test {
 public:
  VariantTest(const CaseResult& result, const Options& options) : result_(result), options_(options) {}

  void TestBody() override {
    const CaseResult& result = result_;
    const std::string verdict = name_of(result.verdict);
    if (!was_judged(result.verdict)) GTEST_SKIP() << verdict << ": " << result.observed;
    if (result.verdict == Verdict::latent) GTEST_SKIP() << verdict << ": " << result.note;
    if (options_.known_bug) {
      // Meson expects this test to fail. Any other failure shows in the compiler's main test.
      if (!result.known) GTEST_SKIP() << verdict << ", which is not the known bug";
      if (!is_failure(result.verdict)) GTEST_SKIP() << "the known bug no longer shows";
    } else if (is_failure(result.verdict) && !result.fails_run(options_.strict)) {
      GTEST_SKIP() << "known bug, which has a test of its own: " << verdict;
    }
    if (is_failure(result.verdict)) {
      FAIL() << verdict << "\nexpected: " << result.expected << "\nobserved: " << result.observed << "\n"
             << result.note;
    }
  }

 private:
  const CaseResult& result_;
  const Options& options_;
};

class TapPrinter : public testing::EmptyTestEventListener {
  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::TestResult& result = *test.result();
    const std::string message = result.total_part_count() > 0 ? result.GetTestPartResult(0).message() : "";
    std::cout << (result.Failed() ? "not ok " : "ok ") << ++count_ << ' ' << test.test_suite_name() << ':'
              << test.name() << (result.Skipped() ? " # SKIP " + first_line(message) : "") << '\n'
              << (result.Failed() ? indent_lines(message, "# ") : "") << std::flush;
  }
  void OnTestProgramEnd(const testing::UnitTest& /*all*/) override { std::cout << "1.." << count_ << '\n'; }

  int count_ = 0;
};

void tell_system_causes_once(std::vector<CaseResult>& results) {
  std::map<std::string, std::string> first_with;
  for (auto& result : results) {
    if (!has_system_cause(result)) continue;
    const std::string cause = find_match(result.observed, "[^ ]+: cannot open").value_or(result.observed);
    if (const auto [first, is_new] = first_with.try_emplace(cause, result.name()); !is_new) {
      result.verdict = Verdict::skipped;
      result.observed = "the same cause as " + first->second;
    }
  }
}

int run_conformance(const Options& options) {
  const Suite suite(options.build_directory);
  const GpuStatus gpu = options.device == gpu_device ? probe_gpu(suite, options.require_gpu) : GpuStatus{};
  if (options.probe || (options.device == gpu_device && !gpu.is_usable())) {
    // One test fails with the cause, and the others say why they are skipped.
    const bool fails = gpu.state == GpuStatus::State::broken && options.probe;
    const std::string status =
        gpu.is_usable() ? gpu.name : (fails ? "" : "GPU tests # SKIP ") + first_line(gpu.reason);
    std::cout << "1..1\n" << (fails ? "not ok 1 " : "ok 1 ") << status << '\n';
    return exit_fine;
  }
  const Compiler compiler = suite.compilers({options.compiler}).front();
  std::vector<CaseResult> results;
  if (options.known_bug) {
    const auto [subject, variant] = suite.one_variant(options.cases.at(0));
    results = {CaseRunner(suite, compiler, options.device, gpu, options.schedule.run).run(subject, variant)};
  } else {
    results = run_cases(suite, suite.cases(options.cases), compiler, options.device, gpu, options.schedule,
                        [](const Case&) {});
  }
  tell_system_causes_once(results);
  for (const auto& result : results) {
    testing::RegisterTest(result.case_id.c_str(), result.variant.c_str(), nullptr, nullptr, __FILE__,
                          __LINE__, [&]() -> testing::Test* { return new VariantTest(result, options); });
  }
  auto& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new TapPrinter);
  // Meson takes the verdicts from the TAP lines, and any other status as a broken test program.
  [[maybe_unused]] const int failed = RUN_ALL_TESTS();
  return exit_fine;
}

}  // namespace
}  // namespace fcuda

int main(int count, char** arguments) try {
  testing::InitGoogleTest(&count, arguments);
  fcuda::Options options;
  CLI::App app("Runs the cases for one compiler on one device, for `meson test`");
  app.add_option("build_directory", options.build_directory)->required();
  app.add_option("compiler", options.compiler)->required();
  app.add_option("device", options.device)->required();
  app.add_option("cases", options.cases);
  app.add_flag("--known-bug", options.known_bug, "Fail only if the case's known bug shows");
  app.add_flag("--probe", options.probe, "Only say whether the GPU can be used");
  app.add_option("--sanitizer", options.schedule.run.sanitizer);
  app.add_option("--seed", options.schedule.run.seed);
  app.add_flag("--stress", options.schedule.run.stress);
  app.add_flag("--mutants", options.schedule.mutants);
  app.add_option("--jobs", options.schedule.jobs);
  app.add_flag("--strict", options.strict);
  app.add_flag("--require-gpu", options.require_gpu);
  CLI11_PARSE(app, count, arguments);
  return fcuda::run_conformance(options);
} catch (const std::exception& error) {
  std::cerr << "fcuda-conformance: " << error.what() << '\n';
  return fcuda::exit_cannot_work;
}
