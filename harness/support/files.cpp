#include "support/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <random>

#include "support/error.h"

namespace fcuda {
namespace {

constexpr std::size_t largest_file_mib = 256;

// Holds back Ctrl-C so that it cannot leave a temporary file behind.
class InterruptsHeld {
 public:
  InterruptsHeld() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  InterruptsHeld(const InterruptsHeld&) = delete;
  InterruptsHeld& operator=(const InterruptsHeld&) = delete;
  ~InterruptsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

Error cannot_write(const fs::path& path, int cause) {
  return Error("cannot write {}: {}", path.string(), std::strerror(cause));
}

// Returns 0 or the errno.
int write_through(const fs::path& path, std::string_view content, int flags) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  if (file < 0) return errno;
  int cause = 0;
  while (cause == 0 && !content.empty()) {
    const ssize_t written = write(file, content.data(), content.size());
    if (written < 0) {
      cause = errno;
    } else {
      content.remove_prefix(written);
    }
  }
  if (close(file) != 0 && cause == 0) cause = errno;
  return cause;
}

// /dev/stdout or a pipe must be written in place: a rename would replace it.
bool is_stream(const fs::path& path) { return fs::is_other(path); }

}  // namespace

std::string read_file(const fs::path& path) {
  if (fs::is_directory(path)) throw Error("cannot read {}: it is a directory", path.string());
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("cannot read {}: {}", path.string(), std::strerror(errno));
  std::string content;
  std::array<char, 1 << 16> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    content.append(block.data(), file.gcount());
    if (content.size() > (largest_file_mib << 20)) {
      throw Error("cannot read {}: it is larger than the limit of {} MiB", path.string(), largest_file_mib);
    }
  }
  return content;
}

void write_file(const fs::path& path, std::string_view content) {
  if (is_stream(path)) {
    if (const int cause = write_through(path, content, O_APPEND)) throw cannot_write(path, cause);
    return;
  }
  const InterruptsHeld held;
  const fs::path target = fs::weakly_canonical(path);
  const fs::path partial = fmt::format("{}.{:08x}.partial", target.string(), std::random_device()());
  int cause = write_through(partial, content, O_CREAT | O_EXCL);
  if (cause == 0 && rename(partial.c_str(), target.c_str()) != 0) cause = errno;
  if (cause != 0) {
    unlink(partial.c_str());
    throw cannot_write(path, cause);
  }
}

void require_writable(const fs::path& path) {
  if (fs::is_directory(path)) throw cannot_write(path, EISDIR);
  const fs::path needed = is_stream(path) ? path : fs::weakly_canonical(fs::absolute(path)).parent_path();
  if (access(needed.c_str(), W_OK) != 0) throw cannot_write(path, errno);
}

void make_empty_directory(const fs::path& path) {
  fs::remove_all(path);
  fs::create_directories(path);
}

}  // namespace fcuda
