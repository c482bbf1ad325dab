#pragma once

#include <vector>

#include "check/declaration.h"

namespace fcuda::check {

struct Source {
  enum class Language { fortran, c, cxx, cuda, header };
  fs::path file;  // absolute
  Language language = Language::fortran;
  Words flags;  // as flang or libclang takes them
};

struct Sources {
  std::vector<Source> fortran;
  std::vector<Source> c;
  std::vector<Unreadable> unreadable;
};

bool is_source_name(const fs::path& file);

// `paths` are files or folders, and `build` is empty or leads to a compile_commands.json. `flags` hold for
// all.
Sources gather_sources(const Words& paths, const fs::path& build, const Words& flags);

}  // namespace fcuda::check
