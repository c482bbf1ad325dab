#include "support/temporary_folder.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <cstring>

#include "support/error.h"
#include "support/process.h"

namespace fcuda {

fs::path temporary_root() {
  const std::string chosen = environment_value("TMPDIR").value_or("");
  return fs::absolute(chosen.empty() ? "/tmp" : chosen);
}

TemporaryFolder::TemporaryFolder() {
  std::string name = temporary_root() / "fcuda-XXXXXX";
  std::array<int, 2> ends{};
  if (mkdtemp(name.data()) == nullptr || pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw Error("cannot make a folder in {}: {}. TMPDIR chooses another place",
                fs::path(name).parent_path().string(), std::strerror(errno));
  }
  path = name;
  lifeline_ = ends[1];
  // The janitor waits for the pipe to close, which it does however this process ends.
  janitor_ = fork();
  if (janitor_ == 0) {
    setsid();
    dup2(ends[0], STDIN_FILENO);
    execl("/bin/sh", "sh", "-c", R"(exec >&- 2>&-; read -r _; command -p rm -rf "$0")", name.c_str(),
          nullptr);
    _exit(1);
  }
  close(ends[0]);
}

TemporaryFolder::~TemporaryFolder() {
  close(lifeline_);
  if (janitor_ > 0) waitpid(janitor_, nullptr, 0);
}

}  // namespace fcuda
