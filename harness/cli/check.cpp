#include <unistd.h>

#include <cstring>

#include "cli/commands.h"
#include "support/error.h"

namespace fcuda {

int check_command(const Suite& suite, const CheckOptions& options) {
  if (options.paths.empty() && options.build.empty())
    throw Error("name the sources to check, or a build folder with -p");
  Words command{suite.program("check"),   "suite=" + suite.directory.string(),
                "build=" + options.build, "json=" + options.json,
                "sarif=" + options.sarif, "flang=" + options.flang};
  for (const auto& path : options.paths) command.push_back("path=" + path);
  for (const auto& folder : options.include_folders) command.push_back("flag=-I" + folder);
  for (const auto& macro : options.macros) command.push_back("flag=-D" + macro);
  for (const auto& module : options.external_modules) command.push_back("external=" + module);
  for (const auto& flag : shell_split(options.flags)) command.push_back("flag=" + flag);
  if (!fs::exists(command.front())) {
    throw Error(
        "this build has no checker, because libclang was not found. Install it (Debian: libclang-22-dev "
        "flang-22) or give -Dllvm_prefix, and build again");
  }
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (auto& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execv(arguments.front(), arguments.data());
  throw Error("cannot start {}: {}", command.front(), std::strerror(errno));
}

}  // namespace fcuda
