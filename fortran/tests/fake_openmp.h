#pragma once

#include <functional>
#include <thread>
#include <tuple>
#include <vector>

#include "openmp.h"

// An OpenMP runtime of plain threads, which the thread sanitizer can follow. cases/module/openmp has real
// ones.
namespace fake_openmp {

inline int team_size = 4;
inline thread_local int level = 0;
inline thread_local int threads = 1;
inline thread_local int number = 0;
inline thread_local std::vector<std::jthread> tasks;  // those that this thread made

inline void parallel(void (*body)(void*), void* data, unsigned asked, unsigned /*flags*/) {
  const int size = asked > 0 ? static_cast<int>(asked) : team_size;
  const auto member = [=, outer_level = level](int own) {
    const auto before = std::tuple(level, threads, number);
    std::tie(level, threads, number) = std::tuple(outer_level + 1, size, own);
    body(data);
    tasks.clear();
    std::tie(level, threads, number) = before;
  };
  std::vector<std::jthread> others;
  for (int own = 1; own < size; ++own) others.emplace_back(member, own);
  member(0);
}

// Every other task runs at once on the thread that makes it, as a runtime with a full queue may do.
inline void task(void (*body)(void*), void* data, void (*)(void*, void*), long, long, bool, unsigned, void**,
                 int, void*) {
  thread_local unsigned made = 0;
  if (++made % 2 == 0) return body(data);
  tasks.emplace_back(body, data);
}

inline const fcuda::engine::OpenMp runtime{parallel,
                                           task,
                                           [] { return level; },
                                           [] { return team_size; },
                                           [] { return threads; },
                                           [] { return number; },
                                           [] { return 1; }};

// Runs `code` on the first thread of a region.
inline void inside_region(std::function<void()> code) {
  parallel(
      [](void* data) {
        if (number == 0) (*static_cast<std::function<void()>*>(data))();
      },
      &code, 0, 0);
}

}  // namespace fake_openmp
