#include "model/rank_files.h"

#include <fmt/format.h>

#include "support/text.h"

namespace fcuda {

fs::path rank_file(const fs::path& requested, const RankName& name) {
  return requested.parent_path() / fmt::format("{}.{}.rank{}{}", requested.stem().string(), name.node,
                                               name.rank, requested.extension().string());
}

std::optional<RankName> rank_name_of(const fs::path& file) {
  const auto found = find_match(file.filename(), R"(\.([-_A-Za-z0-9]+\.rank[0-9]{1,7})(\.|$))");
  if (!found) return std::nullopt;
  const Words parts = split(*found, '.');
  const std::string name = file.filename();
  return RankName{parts[0], std::stoi(parts[1].substr(4)), name.substr(0, name.rfind("." + *found))};
}

}  // namespace fcuda
