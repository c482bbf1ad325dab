#include <iostream>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/run_files.h"
#include "report/conformance.h"
#include "report/performance.h"
#include "runner/gpu_turn.h"
#include "support/error.h"

namespace fcuda {
namespace {

// Files come first, so that a closed pipe on standard output does not cost them. If they cannot be written,
// the tables are still printed.
int finish(const RunFiles& files, Results& results, const GpuStatus& gpu, bool strict,
           const Document& tables) {
  try {
    files.save(results, gpu, strict);
  } catch (const Error&) {
    print(tables);
    throw;
  }
  if (!files.is_rank()) {
    print(tables);
    return exit_status(results.fail_run(strict));
  }
  std::cout << files.rank_summary(results, strict);
  // mpirun would kill the other ranks for any other status. `report` gives the verdict of the whole.
  return exit_fine;
}

GpuTurn wait_for_turn(const GpuStatus& gpu, bool alone) {
  return {gpu.is_usable() ? "/sys/bus/pci/devices/" + gpu.address + ".0" : "", alone,
          [] { std::cerr << "Another fcuda run has this GPU, and a benchmark needs it alone. Waiting.\n"; }};
}

void run_matrix(const Suite& suite, const std::vector<Case>& cases, const std::vector<Compiler>& compilers,
                const GpuStatus& gpu, const TestOptions& options, Results& results) {
  ProgressLine progress;
  for (const auto& device : options.device.empty() ? Words{host_device, gpu_device} : Words{options.device}) {
    for (const auto& compiler : compilers) {
      const auto show = [&](const Case& subject) {
        if (device == host_device || gpu.is_usable())
          progress.show(compiler.label + " on " + device, subject.id);
      };
      append(results.verdicts, run_cases(suite, cases, compiler, device, gpu, options.schedule, show));
    }
  }
}

}  // namespace

int test_command(const Suite& suite, const TestOptions& options) {
  if (options.require_gpu && options.device == host_device)
    throw Error("--require-gpu contradicts --device host");
  const auto cases = suite.cases(options.selection.patterns());
  const auto compilers = suite.compilers(options.selection.compilers);
  const RunFiles files(suite, "test", options.json, options.junit);
  const GpuStatus gpu = options.device == host_device ? GpuStatus{} : probe_gpu(suite, options.require_gpu);
  const GpuTurn turn = wait_for_turn(gpu, false);
  Results results = describe_run(suite, compilers, gpu, options.schedule.run.seed);
  results.stress = options.schedule.run.stress;
  run_matrix(suite, cases, compilers, gpu, options, results);

  Document document = describe_setup(results);
  append(document, describe_failures(results));
  append(document, describe_matrix(results));
  append(document, describe_totals(results));
  return finish(files, results, gpu, options.strict, document);
}

int bench_command(const Suite& suite, const BenchCommandOptions& options) {
  const auto benchmarks = suite.benchmarks(options.selection.patterns());
  const auto compilers = suite.compilers(options.selection.compilers);
  const RunFiles files(suite, "bench", options.json);
  const GpuStatus gpu = options.run.rehearse ? GpuStatus{} : probe_gpu(suite, options.require_gpu);
  const GpuTurn turn = wait_for_turn(gpu, true);
  BenchOptions run = options.run;
  if (options.longer) {
    run.passes = 7;
    run.effort = 4;
  }
  Results results = describe_run(suite, compilers, gpu, run.seed);
  {
    ProgressLine progress;
    run_benchmarks(suite, benchmarks, compilers, gpu, run, std::bind_front(&ProgressLine::show, &progress),
                   results);
  }

  Document document = describe_setup(results);
  append(document, describe_performance(results));
  append(document, describe_failures(results));
  append(document, describe_totals(results));
  const int status = finish(files, results, gpu, options.strict, document);
  const bool lacks_needed_gpu = gpu.state == GpuStatus::State::broken && options.require_gpu;
  return lacks_needed_gpu && !files.is_rank() ? exit_findings : status;
}

}  // namespace fcuda
