#include <iostream>
#include <map>

#include "cli/commands.h"
#include "cli/console.h"
#include "model/results_file.h"
#include "report/conformance.h"
#include "report/difference.h"
#include "report/exports.h"
#include "report/performance.h"
#include "support/error.h"

namespace fcuda {
namespace {

void keep_compilers(Results& results, const Words& labels) {
  const auto unwanted = [&](const auto& record) { return !has(labels, record.compiler); };
  std::erase_if(results.verdicts, unwanted);
  std::erase_if(results.timings, unwanted);
  std::erase_if(results.compilers, [&](const auto& compiler) { return !has(labels, compiler.label); });
}

std::vector<NamedResults> load_runs(const ReportOptions& options) {
  std::vector<NamedResults> runs;
  Words labels;
  for (const auto& file : options.files) {
    std::error_code absent;
    if (fs::equivalent(file, options.output, absent))
      throw Error("the report would overwrite its input {}", file);
    Results results = load_results(file);
    for (const auto& compiler : results.compilers) add_once(labels, compiler.label);
    if (!options.compilers.empty()) keep_compilers(results, options.compilers);
    runs.push_back({printable(bare_name(file)), std::move(results)});
  }
  for (const auto& label : options.compilers) {
    if (!has(labels, label))
      throw Error("no file has the compiler '{}'. They have: {}", label, join(labels, ", "));
  }
  return runs;
}

Document document_of(const std::vector<NamedResults>& runs) {
  Document document;
  for (const auto& [file, results] : runs) {
    document.emplace_back(Heading{1, (results.timings.empty() ? "Conformance: " : "Performance: ") + file});
    append(document, describe_setup(results));
    append(document, describe_totals(results));
    append(document, describe_failures(results));
    append(document, results.timings.empty() ? describe_matrix(results) : describe_performance(results));
  }
  return document;
}

std::string format_of(const ReportOptions& options) {
  if (!options.format.empty()) return options.format;
  const std::map<std::string, std::string> by_extension{
      {".md", "markdown"}, {".csv", "csv"}, {".html", "html"}, {".htm", "html"}, {".svg", "svg"}};
  const auto found = by_extension.find(lower_case(fs::path(options.output).extension().string()));
  return found != by_extension.end() ? found->second : "terminal";
}

std::string render(const std::vector<NamedResults>& runs, const ReportOptions& options) {
  const std::string format = format_of(options);
  if (format == "csv") return render_csv(runs);
  if (format == "markdown") return render_markdown(document_of(runs));
  if (format == "html") return render_html(document_of(runs));
  if (format == "terminal") {
    return render_terminal(document_of(runs),
                           options.output.empty() ? standard_terminal() : Terminal{120, false});
  }
  for (const auto& run : runs) {
    if (const auto plot = bandwidth_plot(run.results, options.benchmark)) return render_svg(*plot);
  }
  throw Error("no file has timings of '{}' at three or more sizes; choose with --benchmark",
              options.benchmark);
}

}  // namespace

int report_command(const ReportOptions& options) {
  const std::string text = render(load_runs(options), options);
  if (options.output.empty()) {
    std::cout << text;
  } else {
    write_file(options.output, text);
  }
  return exit_fine;
}

int compare_command(const std::string& old_file, const std::string& new_file, bool list_all) {
  const Results before = load_results(old_file);
  const Difference difference = compare_runs(before, load_results(new_file), list_all);
  print(difference.document);
  return difference.regressions > 0 ? exit_findings : exit_fine;
}

}  // namespace fcuda
