#pragma once

#include <cstddef>
#include <shared_mutex>

// The user's own arrays, pinned in place. A pin is dead once its memory has other pages than CUDA holds.
namespace fcuda::engine {

struct Pin;

// Does nothing for memory that is pinned already.
void pin(char* first, std::size_t bytes);
// Ends every pin that overlaps the range.
void unpin(const char* first, std::size_t bytes);

// Ends the dead pins that overlap the range. It is nearly free if there are none.
void drop_dead_pins(const char* first, std::size_t bytes);

// Before a call that takes as long as looking at a few hundred pins: ends the dead ones, unless there are
// more.
void sweep_pins();

// The pin that covers a range, if there is one. No pin ends while this lives.
class HeldPin {
 public:
  HeldPin(const char* first, std::size_t bytes);

  explicit operator bool() const { return pin_ != nullptr; }
  [[nodiscard]] bool is_alive() const;

 private:
  std::shared_lock<std::shared_mutex> lock_;
  const Pin* pin_ = nullptr;
  const char* first_;
  std::size_t bytes_;
};

}  // namespace fcuda::engine
