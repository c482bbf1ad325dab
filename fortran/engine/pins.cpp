#include "pins.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <ranges>
#include <vector>

#include "failure.h"
#include "page_watch.h"
#include "registration.h"

namespace fcuda::engine {

struct Pin {
  Pin(char* start, std::size_t count)
      : first(start), end(start + count), watch(start, count), registration(start, count) {}

  [[nodiscard]] bool is_alive(const char* from, const char* to) const {
    from = std::max(from, first);
    return watch.sees_same_pages(from, std::min(to, end) - from) && registration.holds();
  }
  [[nodiscard]] bool is_dead() const { return !is_alive(first, end); }

  const char* first;
  const char* end;
  PageWatch watch;
  Registration registration;
};

namespace {

struct AllPins {
  std::shared_mutex lock;
  std::map<const char*, Pin> by_end;  // they do not overlap
  std::atomic<bool> were_any = false;

  auto overlapping(const char* first, std::size_t bytes) {
    const auto from = by_end.upper_bound(first);
    auto to = from;
    while (bytes > 0 && to != by_end.end() && to->second.first < first + bytes) ++to;
    return std::ranges::subrange(from, to) | std::views::values;
  }

  // A pin that ends unlocks the pages that it shares with its neighbours.
  void renew_locks() {
    for (const auto& [end, pin] : by_end) std::ignore = pin.watch.renew();
  }

  // Ends the dead pins too, so that renewing a lock never hides a death.
  void end_pins(const char* first, std::size_t bytes) {
    std::vector<const char*> ending;
    for (const auto& [end, pin] : by_end) {
      if ((bytes > 0 && pin.first < first + bytes && first < end) || pin.is_dead()) ending.push_back(end);
    }
    for (const char* end : ending) by_end.at(end).registration.end();
    for (const char* end : ending) by_end.erase(end);
    if (!ending.empty()) renew_locks();
  }
};

// Never destroyed: at exit, the CUDA runtime may already be gone.
AllPins& pins() {
  static auto* const all = new AllPins;
  return *all;
}

}  // namespace

void pin(char* first, std::size_t bytes) {
  if (bytes == 0) return;
  const std::scoped_lock held(pins().lock);
  pins().end_pins(nullptr, 0);
  if (const Memory known = memory_at(first);
      known.kind != Memory::Kind::ordinary && known.holds(first, bytes))
    return;
  pins().end_pins(first, bytes);
  pins().were_any = true;
  try {
    pins().by_end.try_emplace(first + bytes, first, bytes);
  } catch (const Failure&) {
    pins().renew_locks();
    throw;
  }
}

void unpin(const char* first, std::size_t bytes) {
  if (!pins().were_any) return;
  const std::scoped_lock held(pins().lock);
  pins().end_pins(first, bytes);
}

void drop_dead_pins() { unpin(nullptr, 0); }

void drop_dead_pins(const char* first, std::size_t bytes) {
  if (!pins().were_any) return;
  std::shared_lock held(pins().lock);
  const auto is_alive = [&](const Pin& pin) { return pin.is_alive(first, first + bytes); };
  if (std::ranges::all_of(pins().overlapping(first, bytes), is_alive)) return;
  held.unlock();
  unpin(first, bytes);
}

HeldPin::HeldPin(const char* first, std::size_t bytes) : first_(first), bytes_(bytes) {
  if (!pins().were_any) return;
  lock_ = std::shared_lock(pins().lock);
  for (const Pin& pin : pins().overlapping(first, bytes)) {
    if (pin.first <= first && first + bytes <= pin.end) pin_ = &pin;
  }
}

bool HeldPin::is_alive() const { return pin_->is_alive(first_, first_ + bytes_); }

}  // namespace fcuda::engine
