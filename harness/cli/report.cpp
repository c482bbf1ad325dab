#include <iostream>
#include <map>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/report_input.h"
#include "model/results_file.h"
#include "report/conformance.h"
#include "report/difference.h"
#include "report/exports.h"
#include "report/performance.h"
#include "support/error.h"

namespace fcuda {
namespace {

Document with_runs(Document document, const std::vector<NamedResults>& runs) {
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

std::string render(const std::vector<NamedResults>& runs, const Document& merged,
                   const ReportOptions& options) {
  const std::string format = format_of(options);
  if (format == "csv") return render_csv(runs);
  if (format == "markdown") return render_markdown(with_runs(merged, runs));
  if (format == "html") return render_html(with_runs(merged, runs));
  if (format == "terminal") {
    return render_terminal(with_runs(merged, runs),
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
  const ReportInput input = load_input(options, !has(Words{"csv", "svg"}, format_of(options)));
  const ClusterReport merged = describe_survey(input.survey);
  const std::string text = render(input.runs, merged.document, options);
  if (options.output.empty()) {
    std::cout << text;
  } else {
    write_file(options.output, text);
  }
  return exit_status(merged.has_findings);
}

int compare_command(const std::string& old_file, const std::string& new_file, bool list_all) {
  const Results before = load_results(old_file);
  const Difference difference = compare_runs(before, load_results(new_file), list_all);
  print(difference.document);
  return exit_status(difference.regressions > 0);
}

}  // namespace fcuda
