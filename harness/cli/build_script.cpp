#include "cli/build_script.h"

#include <fmt/format.h>

#include "support/process.h"

namespace fcuda {

std::string script_line(const Compiler& compiler, const Words& command) {
  Words words;
  for (const auto& word : command) {
    words.push_back(word == compiler.executable ? "\"$FC\""
                    : word.starts_with("\"$")   ? word
                                                : shell_join({word}));
  }
  return join(words, " ");
}

void write_build_script(const fs::path& directory, const Compiler& compiler, const std::string& summary,
                        const std::string& commands) {
  const std::string name = fs::path(compiler.executable).filename();
  const fs::path script = directory / "build.sh";
  write_file(
      script,
      fmt::format("#!/bin/sh\n{}set -ex\ncd \"$(dirname \"$0\")\"\n[ -n \"$FC\" ] || FC={}\n"
                  ": \"${{CC:=cc}}\" \"${{CXX:=c++}}\" \"${{NVCC:=nvcc}}\"\n{}",
                  indent_lines(summary, "# "),
                  shell_join({find_executable(name) == compiler.executable ? name : compiler.executable}),
                  commands));
  fs::permissions(script, fs::perms::owner_exec, fs::perm_options::add);
}

}  // namespace fcuda
