#include <csignal>
#include <fstream>
#include <future>
#include <thread>

#include "model/json.h"
#include "runner/gpu_turn.h"
#include "runner/schedule.h"
#include "tests/command_line.h"

namespace fcuda {
namespace {

using Running = CommandLine;

TEST_F(Running, EachMisbehaviourGetsItsVerdictAndTheOthersStillRun) {
  const Results results = run({"test", "--device", "host", "--stress", "--timeout", "3", "--jobs", "1",
                               "fixtures/[chsopi]*", "memory/device_pointer_out", "--no-pitfalls"},
                              exit_findings);
  EXPECT_EQ(verdicts_in(results),
            (Words{"crashes crash", "hangs timeout", "stops crash", "overruns wrong-result",
                   "poisons cuda-error", "pollutes pass", "innocent pass", "device_pointer_out pass"}));
  EXPECT_THAT(output, HasSubstr("stopped the program"));
  EXPECT_THAT(output, HasSubstr("observed: setenv = 0"));
}

TEST_F(Running, APoisonedGpuContextCostsOneCase) {
  if (std::getenv("FCUDA_TEST_GPU_FAULTS") == nullptr)
    GTEST_SKIP() << "it faults the GPU; set FCUDA_TEST_GPU_FAULTS";
  const Results results = run({"test", "--device", "gpu", "--stress", "--no-pitfalls", "fixtures/poisons",
                               "memory/device_pointer_out"},
                              exit_findings);
  EXPECT_EQ(verdicts_in(results), (Words{"poisons cuda-error", "device_pointer_out pass"}));
}

TEST_F(Running, APitfallThatIsMissedOrBrokenIsNotNoticed) {
  EXPECT_EQ(verdicts_in(run({"test", "--device", "host", "fixtures/blind"}, exit_findings)),
            (Words{"blind pass", "blind:missed wrong-result", "blind:mistyped compile-error"}));
}

TEST_F(Running, ACheckThatCannotFailIsFoundByItsMutant) {
  EXPECT_EQ(verdicts_in(run({"test", "--device", "host", "--no-pitfalls", "--mutants", "fixtures/deaf",
                             "arrays/column_major"},
                            exit_findings)),
            (Words{"deaf pass", "deaf:idle_callee wrong-result", "column_major pass",
                   "column_major:idle_callee noticed"}));
}

TEST_F(Running, ShuffledRepeatsKeepTheOrderAndTheVerdicts) {
  const Words once = verdicts_in(run({"test", "--device", "host", "strings"}, exit_fine));
  EXPECT_EQ(
      verdicts_in(run({"test", "--device", "host", "--repeat", "3", "--jobs", "3", "strings"}, exit_fine)),
      once);
}

TEST(Repeats, AVerdictThatChangesFailsUnlessItIsUndefinedBehaviour) {
  const auto merged = [](Verdict first, Verdict again) {
    CaseResult result{"a/b", "correct", "gf", "host", first, false, "", "", ""};
    CaseResult later = result;
    later.verdict = again;
    merge_repeat(result, later);
    return result;
  };
  EXPECT_EQ(merged(Verdict::pass, Verdict::crash).observed, "pass, and later crash");
  EXPECT_TRUE(merged(Verdict::pass, Verdict::skipped).fails_run(false));
  EXPECT_TRUE(merged(Verdict::crash, Verdict::pass).fails_run(false));
  EXPECT_FALSE(merged(Verdict::noticed, Verdict::latent).fails_run(false));
  EXPECT_THAT(merged(Verdict::latent, Verdict::noticed).note, HasSubstr("some runs"));
}

TEST_F(Running, AnMpiThatCannotStartIsASkipWithItsReason) {
  const Case halo = suite.cases({"mpi/staged_halo"}).front();
  if (suite.build_outcome(halo, first, halo.variants.front(), host_device).verdict != Verdict::pass)
    GTEST_SKIP() << "no MPI for this compiler";
  put("bin/mpiexec", "#!/bin/sh\necho no slots; exit 1");
  const Ending ending = run_command({"env", "PATH=" + (scratch / "bin").string(), build_root / "fcuda",
                                     "test", "--device", "host", "--compiler", first.label, halo.id},
                                    scratch, Seconds(60));
  EXPECT_EQ(ending.code, exit_fine);
  EXPECT_THAT(ending.output,
              testing::AllOf(HasSubstr("0 passed"), HasSubstr("does not work here: no slots")));
}

TEST_F(Running, StressIsOffByDefault) {
  EXPECT_EQ(verdicts_in(run({"test", "--device", "host", "fixtures/poisons"}, exit_fine)),
            Words{"poisons skipped"});
  EXPECT_THAT(output, HasSubstr("needs --stress"));
}

TEST_F(Running, AWrongBenchmarkReportsNoTime) {
  const Results results = run({"bench", "fixtures/wrong_benchmark"}, exit_findings);
  EXPECT_EQ(verdicts_in(results), Words{"wrong_benchmark wrong-result"});
  EXPECT_THAT(results.timings, testing::IsEmpty());
}

TEST_F(Running, EveryBenchmarkWayIsRightOnTheStandInAndYieldsNoTime) {
  ASSERT_EQ(fcuda({"bench", "--rehearse", "--json", "run.json"}).code, exit_fine);
  const Results results = load_results(scratch / "run.json");
  EXPECT_THAT(results.timings, testing::IsEmpty());
  EXPECT_EQ(results.verdicts.size(), suite.benchmarks().size() * suite.compilers().size());
  for (const auto& result : results.verdicts) {
    if (!suite.benchmarks({result.case_id}).front().variants.front().runs_on(host_device)) continue;
    EXPECT_NE(result.verdict, Verdict::skipped) << result.name();
  }
}

TEST_F(Running, CallCostsNeedNoGpu) {
  const Results results = run({"bench", "call_cost"}, exit_fine);
  ASSERT_GE(results.timings.size(), 4U);
  for (const auto& timing : results.timings) {
    EXPECT_EQ(timing.device, host_device);
    EXPECT_EQ(timing.seconds.size(), 3U);
  }
}

TEST_F(Running, WithoutAGpuNothingReadsAsAGpuPass) {
  if (probe_gpu(suite, false).state != GpuStatus::State::absent || suite.gpu_option != "auto") {
    GTEST_SKIP() << "this machine has a GPU, or the build fixes whether one is used";
  }
  for (const auto& result : run({"test", "--device", "gpu"}, exit_fine).verdicts)
    EXPECT_EQ(result.verdict, Verdict::skipped);
  EXPECT_THAT(output, HasSubstr("no NVIDIA GPU"));
  run({"test", "--require-gpu", "arrays/vector_add"}, exit_findings);
  run({"bench", "--require-gpu", "transfers"}, exit_findings);

  put("dev/nvidiactl", "");
  const GpuStatus unusable = probe_gpu(suite, false, scratch);
  EXPECT_EQ(unusable.state, GpuStatus::State::broken);
  EXPECT_THAT(unusable.reason, HasSubstr("present but unusable"));
}

// Waits up to a minute.
template <class Condition>
bool eventually(Condition condition) {
  for (int attempt = 0; attempt < 6000 && !condition(); ++attempt) std::this_thread::sleep_for(Seconds(0.01));
  return condition();
}

TEST_F(Running, ABenchmarkWaitsForTheGpuAndTestsShareIt) {
  std::atomic<int> waits = 0;
  std::optional<GpuTurn> test(std::in_place, scratch, false, [&] { ++waits; });
  {
    const GpuTurn other_test(scratch, false, [&] { ++waits; });
  }
  EXPECT_EQ(waits, 0);
  auto bench = std::async(std::launch::async, [&] { const GpuTurn turn(scratch, true, [&] { ++waits; }); });
  EXPECT_TRUE(eventually([&] { return waits == 1; }));
  EXPECT_EQ(bench.wait_for(Seconds(0.05)), std::future_status::timeout);
  test.reset();
  bench.get();
}

TEST_F(Running, AFullDiskCostsNoResults) {
  const Ending ending = run_command(
      {build_root / "fcuda", "test", "--device", "host", "arrays/vector_add", "--json", "/dev/full"}, scratch,
      Seconds(60), {"TMPDIR=" + scratch.string()});
  EXPECT_EQ(ending.code, exit_cannot_work);
  const auto rescued = find_match(ending.output, "No space left on device. The results are in (.*)");
  EXPECT_FALSE(load_results(rescued.value_or("")).verdicts.empty()) << ending.output;
}

TEST_F(Running, CtrlCLeavesNoWorkerAndTheOldFile) {
  put("run.json", "good");
  Process run({"sh", "-c", R"(echo $$ >&3; exec env --default-signal=INT "$@")", "-", build_root / "fcuda",
               "test", "--device", "host", "--compiler", first.label, "fixtures/hangs", "--json", "run.json"},
              scratch);
  const std::string runner = run.receive(Seconds(60)).value_or("");
  std::string worker;
  ASSERT_TRUE(eventually([&] {
    for (const auto& process : fs::directory_iterator("/proc")) {
      std::string id, name, state, parent;  // NOLINT(readability-isolate-declaration)
      std::ifstream(process.path() / "stat") >> id >> name >> state >> parent;
      if (parent == runner) worker = id;
    }
    return !worker.empty();
  }));
  kill(std::stoi(runner), SIGINT);
  EXPECT_EQ(run.finish(Seconds(60)).kind, Ending::Kind::signalled);
  EXPECT_TRUE(eventually([&] {
    std::error_code gone;
    return !fs::exists("/proc/" + worker + "/exe", gone);
  }));
  EXPECT_EQ(read_file(scratch / "run.json"), "good");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch), {}), 1);
}

TEST_F(Running, ACompilerThatRejectsCrashesOrHangsCostsOneCell) {
  Json toolchain = Json::parse(read_file(suite.layout.root / "toolchain.json"));
  toolchain["compile_timeout"] = 5;
  const fs::path toolchain_file = put("suite/toolchain.json", toolchain.dump());
  const fs::path moody = put("moody", fmt::format(R"(#!/bin/sh
case "$PWD $*" in
*/value_missing*" -c "*) echo 'Error: no'; exit 1 ;;
*/value_too_many*" -c "*) kill -SEGV $$ ;;
*/extern_c_missing*) sleep 100 ;;
esac
exec {} "$@"
)",
                                                  shell_join({first.executable})));
  const std::string id = "scalars/value_and_reference";
  fs::create_directories(scratch / "suite" / id);
  for (const char* part : {"sources", "callees"}) {
    fs::copy(suite.layout.root / id / part, scratch / "suite" / id / part, fs::copy_options::recursive);
  }
  for (const Words& step :
       {Words{"compiler", shell_join({moody})}, Words{"callers", id, source_root / "cases" / id, "moody"}}) {
    Words command{build_root / "harness/fcuda-build", toolchain_file, scratch / "stamp"};
    append(command, step);
    const Ending ending = run_command(command, scratch, Seconds(300));
    ASSERT_TRUE(ending.succeeded()) << ending.output;
  }
  const Json record = Json::parse(read_file(Layout{scratch / "suite"}.build_record(id, "moody")));
  EXPECT_EQ(record["correct"]["host"]["verdict"], "pass") << record;
  EXPECT_EQ(record["value_missing"]["host"]["verdict"], "compile-error");
  EXPECT_EQ(record["value_too_many"]["host"]["verdict"], "compiler-crash");
  EXPECT_EQ(record["extern_c_missing"]["host"]["verdict"], "timeout");
}

}  // namespace
}  // namespace fcuda
