#include "cli/commands.h"
#include "cli/console.h"
#include "model/json.h"
#include "report/catalogue.h"
#include "support/error.h"

namespace fcuda {

Words Selection::patterns() const {
  Words all = cases;
  for (const auto& family : families) all.push_back(family + "/");
  return all;
}

int list_command(const Suite& suite, const Selection& selection, const std::string& json,
                 const std::string& markdown) {
  Json listed{{"cases", Json::array()}, {"benchmarks", Json::array()}};
  Table cases{{"case, and its pitfalls", "checks"}, {}};
  for (const auto& subject : suite.cases(selection.patterns())) {
    cases.rows.push_back({{subject.id}, {subject.title}});
    Words pitfalls;
    for (const auto& variant : subject.variants) {
      if (!variant.is_pitfall()) continue;
      pitfalls.push_back(variant.name);
      cases.rows.push_back({{"  " + variant.name, Tone::muted}, {""}});
    }
    listed["cases"].push_back(
        {{"id", subject.id}, {"family", subject.family()}, {"title", subject.title}, {"pitfalls", pitfalls}});
  }
  Document document{cases};
  if (selection.patterns().empty()) {
    Table benchmarks{{"benchmark", "times"}, {}};
    for (const auto& benchmark : suite.benchmarks()) {
      benchmarks.rows.push_back({{benchmark.id}, {benchmark.title}});
      listed["benchmarks"].push_back({{"id", benchmark.id}, {"title", benchmark.title}});
    }
    Table compilers{{"compiler", "version"}, {}};
    for (const auto& compiler : suite.compilers()) {
      compilers.rows.push_back({{compiler.label}, {compiler.profile.name + " " + compiler.version}});
    }
    for (const auto& name : suite.absent_profiles()) {
      compilers.rows.push_back({{name}, {"not run: it is not in this build", Tone::muted}});
    }
    append(document, {benchmarks, compilers});
  }
  if (!json.empty()) write_json(json, listed);
  if (!markdown.empty())
    write_file(markdown, render_markdown(describe_catalogue(suite.cases(selection.patterns()))));
  print(document);
  return exit_fine;
}

}  // namespace fcuda
