#include "support/cuda_toolkit.h"

#include "support/process.h"

namespace fcuda {

Words nvcc_folders(const std::string& nvcc, const std::string& option) {
  Words folders;
  for (const auto& line : split(run_command({nvcc, "--dryrun", "none.cu"}, ".", Seconds(60)).output, '\n')) {
    if (!find_match(line, R"(^#\$ ((SYSTEM_)?INCLUDES|LIBRARIES)=)")) continue;
    std::string pending;
    for (const auto& piece : split(line, '"')) {
      if (trim(piece).empty()) continue;
      const std::string word = std::exchange(pending, piece == option ? piece : "") + piece;
      if (word.starts_with(option) && word != option)
        add_once(folders, fs::weakly_canonical(word.substr(option.size())).string());
    }
  }
  return folders;
}

}  // namespace fcuda
