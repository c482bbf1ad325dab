#include "check/findings.h"

#include <fmt/format.h>

#include <set>

namespace fcuda::check {
namespace {

bool suppresses(const std::string& line, Rule rule) {
  const auto at = line.find(suppression);
  if (at == std::string::npos) return false;
  const std::string rest = line.substr(at + suppression.size());
  return !rest.starts_with('(') ||
         has(split(replace_all(rest.substr(1, rest.find(')') - 1), ",", " "), ' '), text_of(rule).name);
}

// The comment ends that line, or has the line before to itself.
bool is_suppressed_at(const Location& place, Rule rule, SourceText& text) {
  const std::string& before = text.line({place.file, place.line - 1});
  return suppresses(text.line(place), rule) ||
         (suppresses(before, rule) && find_match(before, "^([ \t]*(!|//|/\\*)|[cC*] )"));
}

std::string users_text(const Words& users) {
  if (users.empty()) return {};
  return fmt::format(" (in {}{})", users.front(),
                     users.size() > 1 ? fmt::format(" and {} more", users.size() - 1) : "");
}

}  // namespace

Verdicts place_findings(Pairing pairing, const Flang& flang, std::vector<Source> sources) {
  std::set<fs::path> files;
  for (const auto& problem : pairing.problems) files.insert(problem.fortran->location.file);
  std::erase_if(sources, [&](const Source& source) { return !files.contains(source.file); });
  SourceText text;
  FortranPlaces places(flang, sources, text);
  Verdicts verdicts;
  for (const auto& [mismatch, fortran, c, used_by] : pairing.problems) {
    const bool is_structure = fortran->kind == Declaration::Kind::structure;
    const std::string name = is_structure ? fortran->name : fortran->symbol;
    const Location heading = places.of(*fortran);
    Finding finding{
        name,
        mismatch.rule,
        fmt::format("{}{}{}: {}", is_structure ? "type " : "", name, users_text(used_by), mismatch.what),
        mismatch.fix,
        {mismatch.in_fortran != nullptr ? places.of(*fortran, mismatch.in_fortran->name) : heading,
         fortran->text},
        {}};
    finding.affects = is_structure ? used_by : Words{name};
    if (mismatch.unless_an_address && contains(lower_case(text.line(finding.fortran.location)), "intptr"))
      continue;
    std::vector<Location> everywhere{heading, finding.fortran.location};
    if (c) {
      const bool has_member = mismatch.in_c != nullptr && mismatch.in_c->location.line > 0;
      finding.c = {has_member ? mismatch.in_c->location : c->location, c->text};
      append(everywhere, {c->location, finding.c->location});
    }
    if (std::ranges::any_of(
            everywhere, [&](const Location& place) { return is_suppressed_at(place, finding.rule, text); })) {
      ++verdicts.suppressed;
    } else {
      verdicts.findings.push_back(std::move(finding));
    }
  }
  std::ranges::stable_sort(verdicts.findings, {}, [](const Finding& finding) {
    return std::tie(finding.fortran.location.file.native(), finding.fortran.location.line);
  });
  verdicts.pairing = std::move(pairing);
  return verdicts;
}

}  // namespace fcuda::check
