#include "worker/sampler.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/statistics.h"
#include "support/units.h"
#include "worker/workspace.h"

namespace fcuda {
namespace {

constexpr double seconds_a_sample = 0.003;
constexpr double seconds_a_way = 0.12;
constexpr int most_samples = 5;

struct Plan {
  benchmark::IterationCount iterations = 1;
  int samples = 1;
  bool checked = true;
};

struct Samples {
  std::vector<double> seconds;
  std::vector<double> cpu_seconds;
};

class Collector : public benchmark::BenchmarkReporter {
 public:
  explicit Collector(std::size_t ways) : samples(ways) {}
  std::vector<Samples> samples;

  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const auto& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      Samples& way = samples.at(std::stoul(run.run_name.function_name));
      way.seconds.push_back(run.real_accumulated_time / static_cast<double>(run.iterations));
      way.cpu_seconds.push_back(run.cpu_accumulated_time / static_cast<double>(run.iterations));
    }
  }
};

void verify(const Comparison& comparison, const Way& way) {
  if (way.check.is_right()) return;
  throw Ended{{Verdict::wrong_result, "every timed result is right",
               fmt::format("{} at {}: '{}' gave a wrong result", comparison.name, size_text(comparison.bytes),
                           way.name)}};
}

void initialise_library() {
  std::string program = "fcuda";
  std::string interleave = "--benchmark_enable_random_interleaving=true";
  std::array<char*, 2> arguments{program.data(), interleave.data()};
  int count = arguments.size();
  benchmark::Initialize(&count, arguments.data());
}

// A way whose plan has no samples is left out.
std::vector<Samples> run_plans(const Comparison& comparison, const std::vector<Plan>& plans) {
  initialise_library();
  benchmark::ClearRegisteredBenchmarks();
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (plans[i].samples == 0) continue;
    const Way& way = comparison.ways[i];
    const auto sample = [&comparison, &way, plan = plans[i]](benchmark::State& state) {
      if (plan.checked) way.check.poison();
      if (plan.iterations > 1) way.run();  // the check has cooled the caches, and the GPU has idled
      while (state.KeepRunning()) {
        way.run();
        if (way.device_seconds) state.SetIterationTime(way.device_seconds());
      }
      if (plan.checked) verify(comparison, way);
    };
    auto* registered = benchmark::RegisterBenchmark(std::to_string(i).c_str(), sample);
    registered->Iterations(plans[i].iterations)->Repetitions(plans[i].samples)->MeasureProcessCPUTime();
    way.device_seconds ? registered->UseManualTime() : registered->UseRealTime();
  }
  Collector collector(plans.size());
  benchmark::RunSpecifiedBenchmarks(&collector);
  return collector.samples;
}

std::vector<Plan> plan_from_warm_up(const Comparison& comparison, int effort) {
  std::vector<Plan> plans;
  plans.reserve(comparison.ways.size());
  for (const auto& way : comparison.ways) plans.push_back({1, way.only_once ? 0 : 1, false});
  if (std::ranges::count(plans, 1, &Plan::samples) == 0) return std::vector<Plan>(plans.size());
  auto warm = run_plans(comparison, plans);
  // A quick way's first run is mostly set-up, so it is timed again.
  for (std::size_t i = 0; i < plans.size(); ++i) {
    plans[i].samples = plans[i].samples > 0 && warm[i].seconds[0] < seconds_a_way / 2 ? 1 : 0;
  }
  const auto again = std::ranges::count(plans, 1, &Plan::samples) > 0 ? run_plans(comparison, plans) : warm;
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (comparison.ways[i].only_once) {
      plans[i] = {};
      continue;
    }
    // The floor stands for the launch and wait that a time on the device's clock leaves out.
    const double floor = comparison.ways[i].device_seconds ? 2e-5 : 1e-8;
    const double seconds = std::max((plans[i].samples > 0 ? again : warm)[i].seconds[0], floor);
    plans[i] = {static_cast<benchmark::IterationCount>(std::max(1.0, seconds_a_sample / seconds)),
                effort * std::clamp(static_cast<int>(seconds_a_way / seconds), 1, most_samples)};
  }
  return plans;
}

}  // namespace

std::vector<Timing> sample_ways(const Comparison& comparison, int effort) {
  auto samples = run_plans(comparison, plan_from_warm_up(comparison, effort));
  const auto calls = static_cast<double>(comparison.calls);
  std::vector<Timing> timings;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Way& way = comparison.ways[i];
    Timing& timing = timings.emplace_back();
    timing.benchmark = comparison.name;
    timing.way = way.name;
    timing.role = way.role;
    timing.bytes = comparison.bytes;
    timing.bytes_moved = way.bytes_moved > 0 ? way.bytes_moved : comparison.bytes_moved;
    timing.device_clock = static_cast<bool>(way.device_seconds);
    for (double& seconds : samples[i].seconds) seconds = significant(seconds / calls, 5);
    timing.seconds = {samples[i].seconds};
    timing.cpu_seconds = significant(quantile(samples[i].cpu_seconds, 0.5) / calls, 3);
  }
  return timings;
}

void rehearse_ways(const Comparison& comparison) {
  for (const auto& way : comparison.ways) {
    way.check.poison();
    if (way.check.is_right()) {
      throw Ended{{Verdict::wrong_result, "the check fails on poisoned output",
                   fmt::format("{}: the check of '{}' cannot fail", comparison.name, way.name)}};
    }
    way.run();
    verify(comparison, way);
  }
}

}  // namespace fcuda
