#pragma once

#include <optional>
#include <string>

#include "support/files.h"

// Under a launcher, run.json becomes run.NODE.rank7.json. Only a file's name holds the node, so that the file
// itself can be published.
namespace fcuda {

struct RankName {
  std::string node;
  int rank = 0;
  std::string stem{};  // what precedes them in a file's name
};

fs::path rank_file(const fs::path& requested, const RankName& name);
std::optional<RankName> rank_name_of(const fs::path& file);

// Added to a rank's file name for an empty file that exists while the rank runs.
inline const std::string unfinished_suffix = ".unfinished";

}  // namespace fcuda
