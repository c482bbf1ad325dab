#pragma once

#include <set>

#include "check/sources.h"
#include "support/temporary_folder.h"

namespace fcuda::check {

// libclang, with the headers of this machine's C++ compiler and CUDA toolkit. Function bodies are skipped, so
// neither launches nor device code have to suit clang.
class Clang {
 public:
  using Names = std::set<std::string, std::less<>>;

  // `nvcc` is empty without a toolkit.
  Clang(const Words& cxx, const std::string& nvcc);

  [[nodiscard]] Reading read(const std::vector<Source>& sources, const Names& wanted) const;
  // From the headers of the toolkit's libraries whose names they seem to be, and of the C library.
  [[nodiscard]] Reading read_libraries(const Names& wanted) const;

 private:
  [[nodiscard]] Reading read_one(const Source& source, const Names& wanted, bool is_library) const;
  [[nodiscard]] Reading read_all(const std::vector<Source>& sources, const Names& wanted,
                                 bool is_library) const;
  [[nodiscard]] Words arguments_for(const Source& source) const;

  Words system_folders_;
  Words toolkit_folders_;
  TemporaryFolder headers_;
};

}  // namespace fcuda::check
