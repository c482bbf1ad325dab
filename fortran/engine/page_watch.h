#pragma once

#include <cstddef>

namespace fcuda::engine {

// Tells whether a range of memory still has the pages that it had. CUDA cannot: after `deallocate` it goes on
// using the old pages for whatever comes to that address.
// The pages are locked with mlock. That stops an allocator from dropping them, and a new mapping is not
// locked.
class PageWatch {
 public:
  // Throws a Failure if the system does not allow it.
  PageWatch(char* first, std::size_t bytes);
  PageWatch(const PageWatch&) = delete;
  PageWatch& operator=(const PageWatch&) = delete;
  // Unlocks the pages, also one at either end that another watch shares. That must then renew its lock.
  ~PageWatch();

  [[nodiscard]] bool sees_same_pages(const char* first, std::size_t bytes) const;
  [[nodiscard]] bool renew() const;

 private:
  void end() const;

  char* start_;
  std::size_t bytes_;
  void* never_locked_;  // unless the program locks all its memory, which would blind the watch
  unsigned forks_;
};

std::size_t page_bytes();
// Before Linux 5.9, a write after a fork gave the parent a new page, and left the GPU with the old one.
bool fork_spares_pinned_pages();

}  // namespace fcuda::engine
