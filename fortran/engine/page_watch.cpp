#include "page_watch.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstring>

#include "failure.h"

namespace fcuda::engine {
namespace {

char* page_of(const void* address) {
  return static_cast<char*>(const_cast<void*>(address)) -
         reinterpret_cast<std::uintptr_t>(address) % page_bytes();
}

// The calls here are made directly, because sanitizers turn the C library's mlock into nothing.
bool is_locked(const void* address) {
  return syscall(SYS_msync, page_of(address), page_bytes(), MS_INVALIDATE) != 0 && errno == EBUSY;
}

// Those that may have moved pinned pages.
unsigned harmful_forks() {
  static std::atomic<unsigned> count = 0;
  [[maybe_unused]] static const bool counts =
      !fork_spares_pinned_pages() && pthread_atfork(nullptr, [] { ++count; }, nullptr) == 0;
  return count;
}

// Returns the limit on locked memory, after raising it as far as the process may.
rlim_t raise_lock_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_MEMLOCK, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_MEMLOCK, &limit);
  return limit.rlim_max;
}

}  // namespace

std::size_t page_bytes() {
  static const auto bytes = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return bytes;
}

bool fork_spares_pinned_pages() {
  utsname system{};
  return uname(&system) == 0 && strverscmp(system.release, "5.9") >= 0;
}

PageWatch::PageWatch(char* first, std::size_t bytes)
    : start_(page_of(first)),
      bytes_(page_of(first + bytes - 1) + page_bytes() - start_),
      never_locked_(mmap(nullptr, page_bytes(), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      forks_(harmful_forks()) {
  if (never_locked_ == MAP_FAILED) throw std::bad_alloc();
  if (!renew()) {
    const rlim_t limit = raise_lock_limit();
    if (!renew()) {
      const std::string cause = limit == RLIM_INFINITY ? std::strerror(errno)
                                                       : "the limit on locked memory (ulimit -l) is " +
                                                             std::to_string(limit) + " bytes";
      end();
      throw Failure(Status::out_of_memory, "cannot lock " + std::to_string(bytes) + " more bytes: " + cause);
    }
  }
  if (!sees_same_pages(first, bytes)) {
    munmap(never_locked_, page_bytes());
    throw Failure(
        Status::bad_argument,
        "a deallocation could not be noticed: the program locks all its memory, or the kernel none");
  }
}

PageWatch::~PageWatch() { end(); }

void PageWatch::end() const {
  syscall(SYS_munlock, start_, bytes_);
  munmap(never_locked_, page_bytes());
}

// The first page gets another kind of lock, which splits the mapping. realloc then cannot move the mapping,
// and its lock with it, to another address.
bool PageWatch::renew() const {
  return syscall(SYS_mlock2, start_, bytes_, MLOCK_ONFAULT) == 0 &&
         syscall(SYS_mlock, start_, page_bytes()) == 0;
}

bool PageWatch::sees_same_pages(const char* first, std::size_t bytes) const {
  return forks_ == harmful_forks() && is_locked(first) && is_locked(first + bytes - 1) &&
         !is_locked(never_locked_);
}

}  // namespace fcuda::engine
