// Meson's install script for the suite: copies what running needs into a tree that may move.
//   fcuda-install BUILD_DIRECTORY TREE BIN_DIRECTORY
// The last two are relative to the prefix.

#include <sys/stat.h>

#include <iostream>

#include "install/libraries.h"
#include "support/error.h"
#include "support/process.h"

namespace fcuda {
namespace {

bool is_needed_to_run(const fs::path& file, const Layout& layout) {
  const std::string place = "/" + file.lexically_relative(layout.root).string();
  if (file.parent_path() == layout.root) return file.filename() == "index.json";
  if (contains(place, "/callers/"))
    return file.extension() == ".so" || file.filename() == "program" || file.filename() == "outcomes.json";
  return file.extension() != ".o";
}

void copy_cases(const Suite& suite, const fs::path& tree) {
  const Words left_behind{"callees", "probe", "precompiled", "fixtures"};
  for (auto entry = fs::recursive_directory_iterator(suite.layout.root); entry != end(entry); ++entry) {
    const fs::path& file = entry->path();
    if (entry->is_directory() && has(left_behind, file.filename().string()))
      entry.disable_recursion_pending();
    if (!entry->is_regular_file() || !is_needed_to_run(file, suite.layout)) continue;
    copy_into(file, tree / file.lexically_relative(suite.directory));
  }
}

void install(const Suite& suite, const fs::path& tree, const fs::path& bin) {
  if (fs::exists(tree) && !fs::is_empty(tree) && !fs::exists(tree / "fcuda"))
    throw Error("{} holds something else than an installed suite", tree.string());
  umask(S_IWGRP | S_IWOTH);
  make_empty_directory(tree);
  copy_into(suite.directory / "fcuda", tree / "fcuda");
  for (const std::string name : {"worker-host", "worker-gpu", "gpu-probe", "check"}) {
    const fs::path program = suite.program(name);
    if (fs::exists(program)) copy_into(program, tree / program.lexically_relative(suite.directory));
  }
  copy_cases(suite, tree);
  bundle_libraries(suite, Suite(tree));
  fs::create_directories(bin);
  fs::remove(bin / "fcuda");
  fs::create_symlink(fs::relative(tree / "fcuda", bin), bin / "fcuda");
}

}  // namespace
}  // namespace fcuda

int main(int count, char** arguments) try {
  const fcuda::Words words(arguments, arguments + count);
  const std::filesystem::path prefix = fcuda::environment_value("MESON_INSTALL_DESTDIR_PREFIX").value_or(".");
  fcuda::install(fcuda::Suite(words.at(1)), prefix / words.at(2), prefix / words.at(3));
} catch (const std::exception& error) {
  std::cerr << "fcuda-install: " << error.what() << '\n';
  return fcuda::exit_cannot_work;
}
