#include "worker/run_benchmark.h"

#include <fmt/format.h>

#include "support/units.h"
#include "worker/device.h"
#include "worker/sampler.h"
#include "worker/workspace.h"

namespace fcuda {
namespace {

constexpr std::size_t largest_rehearsed = 4 * MiB;

class WorkerBench final : public WithWorkspace<Bench> {
 public:
  WorkerBench(Ranks& ranks, std::uint64_t seed, int effort, const TimingSink& sink)
      : WithWorkspace(seed), ranks_(ranks), effort_(effort), sink_(sink), l2_bytes_(device::l2_bytes()) {}

  Words left_out;

  void measure(Comparison comparison) override {
    std::erase_if(comparison.ways, [](const Way& way) { return !way.run; });
    if (comparison.ways.size() < 2) return;
    if (!ranks_.leads()) return ranks_.follow(comparison);
    std::vector<Timing> timings;
    ranks_.lead(comparison, [&] {
      if (effort_ == 0) return rehearse_ways(comparison);
      timings = sample_ways(comparison, effort_);
    });
    throw_unless_cuda_success(device::settle());
    workspace.check_guards();
    for (auto& timing : timings)
      timing.cached = !comparison.rotated && timing.bytes_moved > 0 && timing.bytes_moved <= l2_bytes_;
    sink_(timings);
  }

  std::vector<std::size_t> sizes_that_fit(const std::vector<std::size_t>& sizes, double host_arrays,
                                          double device_arrays) override {
    if (!ranks_.leads())
      return {sizes.begin(), sizes.begin() + static_cast<std::ptrdiff_t>(ranks_.agree_on(0))};
    std::vector<std::size_t> fitting;
    std::string shortage;
    for (const std::size_t size : sizes) {
      if (effort_ == 0 && size > largest_rehearsed && !fitting.empty()) continue;
      const double all_ranks = static_cast<double>(size) * ranks_.count();
      shortage = memory_shortage(host_arrays * all_ranks, device_arrays * all_ranks);
      if (shortage.empty()) {
        fitting.push_back(size);
      } else {
        left_out.push_back(fmt::format("{} is left out: it {}", size_text(size), shortage));
      }
    }
    if (fitting.empty()) throw Ended{{Verdict::skipped, "", shortage}};
    ranks_.agree_on(fitting.size());
    return fitting;
  }

  void leave_out(const char* reason) override { add_once(left_out, std::string(reason)); }

  void skip(const char* reason) override { throw Ended{{Verdict::skipped, "", reason}}; }

  void require_cuda_success(int status) override { throw_unless_cuda_success(status); }

 private:
  Ranks& ranks_;
  int effort_;
  const TimingSink& sink_;
  std::size_t l2_bytes_;
};

}  // namespace

Outcome run_benchmark(void (*benchmark)(Bench&), Ranks& ranks, std::uint64_t seed, int effort,
                      const TimingSink& sink) {
  WorkerBench bench(ranks, seed, effort, sink);
  try {
    benchmark(bench);
    return {Verdict::pass, "", join(bench.left_out, "\n")};
  } catch (const Ended& ended) {
    return ended.outcome;
  }
}

}  // namespace fcuda
