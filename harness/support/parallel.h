#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>
#include <optional>
#include <vector>

#include "support/machine.h"

namespace fcuda {

using NextItem = std::function<std::optional<std::size_t>()>;

// Runs `lane` on up to `lanes` threads, which draw the items from 0 to count - 1 between them.
// If one throws, the others get no further items, and the exception is passed on.
inline void share_work(std::size_t count, std::size_t lanes,
                       const std::function<void(const NextItem&)>& lane) {
  std::atomic<std::size_t> drawn = 0;
  const NextItem next = [&]() -> std::optional<std::size_t> {
    const std::size_t item = drawn++;
    return item < count ? std::optional(item) : std::nullopt;
  };
  std::vector<std::future<void>> running;
  while (running.size() < std::min(lanes, count)) {
    running.push_back(std::async(std::launch::async, [&] {
      try {
        lane(next);
      } catch (...) {
        drawn = count;
        throw;
      }
    }));
  }
  for (auto& one : running) one.get();
}

// For items that need nothing of their thread's own. It takes every core.
inline void for_each_at_once(std::size_t count, const std::function<void(std::size_t)>& work) {
  share_work(count, usable_cores(), [&](const NextItem& next) {
    while (const auto item = next()) work(*item);
  });
}

}  // namespace fcuda
