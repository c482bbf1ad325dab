#include "cli/run_files.h"

#include <random>

#include "model/rank_files.h"
#include "model/results_file.h"
#include "report/exports.h"
#include "support/error.h"
#include "support/process.h"
#include "support/temporary_folder.h"

namespace fcuda {

void save_or_rescue(const fs::path& path, const Results& results) try {
  save_results(path, results);
} catch (const Error& error) {
  for (const fs::path& folder : {temporary_root(), fs::path(environment_value("HOME").value_or("/tmp"))}) {
    const fs::path rescued =
        folder / fmt::format("rescued-{:08x}-{}", std::random_device()(), path.filename().string());
    try {
      save_results(rescued, results);
    } catch (const Error&) {
      continue;
    }
    throw Error("{}. The results are in {}", error.what(), rescued.string());
  }
  throw;
}

RunFiles::RunFiles(const Suite& suite, std::string command, std::string json, std::string junit)
    : launch_(current_launch()), json_(std::move(json)), junit_(std::move(junit)) {
  if (launch_) {
    const RankName name{launch_->node, launch_->rank.index};
    json_ = rank_file(json_.empty() ? command + ".json" : json_, name);
    if (!junit_.empty()) junit_ = rank_file(junit_, name);
    launch_->rank.command = std::move(command);
  }
  for (const auto& path : {json_, junit_}) {
    if (!path.empty()) require_writable(path);
  }
  if (!launch_) return;
  write_file(json_ + unfinished_suffix, "");
  choose_gpu(suite, *launch_);
}

void RunFiles::save(Results& results, const GpuStatus& gpu, bool strict) const {
  if (launch_) {
    results.rank = launch_->rank;
    results.rank->gpu = gpu.address;
  }
  if (!json_.empty()) save_or_rescue(json_, results);
  if (!junit_.empty()) write_file(junit_, render_junit(results, strict));
  if (launch_) fs::remove(json_ + unfinished_suffix);
}

std::string RunFiles::rank_summary(const Results& results, bool strict) const {
  return fmt::format(
      "{}: {} passed, {} failed, {} skipped\n", json_,
      std::ranges::count(results.verdicts, Verdict::pass, &CaseResult::verdict),
      std::ranges::count_if(results.verdicts,
                            [&](const CaseResult& result) { return result.fails_run(strict); }),
      std::ranges::count(results.verdicts, Verdict::skipped, &CaseResult::verdict));
}

}  // namespace fcuda
