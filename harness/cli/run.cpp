#include "cli/commands.h"
#include "cli/console.h"
#include "model/results_file.h"
#include "report/conformance.h"
#include "report/exports.h"
#include "report/performance.h"
#include "support/error.h"

namespace fcuda {
namespace {

void require_writable_files(const Words& paths) {
  for (const auto& path : paths) {
    if (!path.empty()) require_writable(path);
  }
}

int exit_status(const Results& results, bool strict) {
  return results.fail_run(strict) ? exit_findings : exit_fine;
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
  require_writable_files({options.json, options.junit});
  const auto cases = suite.cases(options.selection.patterns());
  const auto compilers = suite.compilers(options.selection.compilers);
  const GpuStatus gpu = options.device == host_device ? GpuStatus{} : probe_gpu(suite, options.require_gpu);
  Results results = describe_run(suite, compilers, gpu, options.schedule.run.seed);
  results.stress = options.schedule.run.stress;
  run_matrix(suite, cases, compilers, gpu, options, results);

  // Files first: a closed pipe on standard output must not cost them.
  if (!options.json.empty()) save_results(options.json, results);
  if (!options.junit.empty()) write_file(options.junit, render_junit(results, options.strict));
  Document document = describe_setup(results);
  append(document, describe_failures(results));
  append(document, describe_matrix(results));
  append(document, describe_totals(results));
  print(document);
  return exit_status(results, options.strict);
}

int bench_command(const Suite& suite, const BenchCommandOptions& options) {
  require_writable_files({options.json});
  const auto benchmarks = suite.benchmarks(options.selection.patterns());
  const auto compilers = suite.compilers(options.selection.compilers);
  const GpuStatus gpu = options.run.rehearse ? GpuStatus{} : probe_gpu(suite, options.require_gpu);
  BenchOptions run = options.run;
  if (options.longer) {
    run.passes = 7;
    run.effort = 3;
  }
  Results results = describe_run(suite, compilers, gpu, run.seed);
  {
    ProgressLine progress;
    run_benchmarks(suite, benchmarks, compilers, gpu, run, std::bind_front(&ProgressLine::show, &progress),
                   results);
  }

  if (!options.json.empty()) save_results(options.json, results);
  Document document = describe_setup(results);
  append(document, describe_performance(results));
  append(document, describe_failures(results));
  append(document, describe_totals(results));
  print(document);
  const bool lacks_needed_gpu = gpu.state == GpuStatus::State::broken && options.require_gpu;
  return lacks_needed_gpu ? exit_findings : exit_status(results, options.strict);
}

}  // namespace fcuda
