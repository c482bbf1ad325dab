#include "check/fortran_places.h"

#include "check/symbol_dump.h"
#include "support/parallel.h"

namespace fcuda::check {
namespace {

auto order_of(const Location& location) { return std::tie(location.file.native(), location.line); }

Places find_places(const Flang& flang, const Source& source) {
  Places places;
  SourceText text;
  const fs::path& file = source.file;
  const Ending ending = flang.run(source, "-fget-symbols-sources");
  // Lines such as "name: FILE, 23, 14-17".
  for (const auto& line : ending.succeeded() ? split(ending.output, '\n') : Words{}) {
    const auto start = line.find(": ");
    const auto columns = line.rfind(", ");
    const auto number = columns == std::string::npos ? columns : line.rfind(", ", columns - 1);
    if (number == std::string::npos || start > number || contains(line, ".mod, ")) continue;
    places[line.substr(0, start)].push_back({line.substr(start + 2, number - start - 2),
                                             static_cast<int>(leading_number(line.substr(number + 2))),
                                             static_cast<int>(leading_number(line.substr(columns + 2)))});
  }
  // For a file with errors flang gives none, so every mention must do.
  for (int line = 1; !ending.succeeded() && std::cmp_less_equal(line, text.line_count(file)); ++line) {
    const Words names = names_in(text.line({file, line}));
    if (names.empty() || names.front().starts_with("end")) continue;
    for (const auto& name : names) places[name].push_back({file, line, 1});
  }
  for (auto& [name, all] : places) {
    std::ranges::sort(all, {}, order_of);
    all.erase(std::ranges::unique(all, {}, order_of).begin(), all.end());
  }
  return places;
}

}  // namespace

FortranPlaces::FortranPlaces(const Flang& flang, const std::vector<Source>& sources, SourceText& text)
    : text_(text) {
  for (const auto& source : sources) files_[source.file];
  for_each_at_once(sources.size(),
                   [&](std::size_t i) { files_.at(sources[i].file) = find_places(flang, sources[i]); });
}

Location FortranPlaces::of(const Declaration& declaration) {
  const Places& places = files_[declaration.location.file];
  const auto found = places.find(declaration.name);
  if (found == places.end()) return {declaration.location.file, 1, 1};
  const Words keywords = declaration.kind == Declaration::Kind::procedure
                             ? Words{"subroutine", "function", "procedure", "entry"}
                             : Words{"bind", "common"};
  std::vector<Location> likely;
  std::ranges::copy_if(found->second, std::back_inserter(likely), [&](const Location& place) {
    return std::ranges::any_of(names_in(text_.line(place)),
                               [&](const auto& word) { return has(keywords, word); });
  });
  if (likely.empty()) likely = found->second;
  return likely[std::min<std::size_t>(declaration.occurrence, likely.size() - 1)];
}

Location FortranPlaces::of(const Declaration& declaration, const std::string& member) {
  Location heading = of(declaration);
  const Places& places = files_[declaration.location.file];
  const auto found = places.find(member);
  // With procedure(...), the arguments stand in another interface.
  if (found == places.end() || has(names_in(text_.line(heading)), "procedure")) return heading;
  const auto next = std::ranges::lower_bound(found->second, order_of(heading), {}, order_of);
  return next != found->second.end() && next->file == heading.file ? *next : heading;
}

}  // namespace fcuda::check
