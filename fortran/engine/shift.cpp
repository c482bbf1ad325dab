#include "shift.h"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>

namespace fcuda::engine {
namespace {

struct alignas(128) Helper {
  std::atomic<int> asleep = 0;
  std::atomic<bool> inside_shift = false;
};

// A shift cannot end while a helper is inside it, or while there are guests.
struct Shared {
  std::mutex loan;
  std::size_t started = 0;
  std::atomic<Shift*> shift = nullptr;
  alignas(128) std::atomic<int> guests = 0;
  std::array<Helper, 31> helpers;
};

// Never destroyed, because the helpers sleep on it until the process ends.
Shared& shared() {
  static auto* const state = new Shared;
  return *state;
}

}  // namespace

std::unique_lock<std::mutex> try_to_borrow_threads() { return {shared().loan, std::try_to_lock}; }

Shift::Shift(std::function<bool()> step, std::size_t helpers, const cpu_set_t& cores, std::size_t guests)
    : step_(std::move(step)),
      helpers_(helpers),
      cores_(cores),
      free_seats_(static_cast<std::ptrdiff_t>(guests)) {
  shared().shift = this;
}

void Shift::end() {
  if (shared().shift.exchange(nullptr) == nullptr) return;
  for (std::size_t i = 0; i < shared().started; ++i) {
    for (unsigned turn = 0; shared().helpers[i].inside_shift; ++turn) relax(turn);
  }
  for (unsigned turn = 0; shared().guests > 0; ++turn) relax(turn);
}

void Shift::join() {
  ++shared().guests;
  // An OpenMP runtime may run a task at once, on the thread that made it.
  if (Shift* shift = shared().shift;
      shift != nullptr && shift->owner_ != std::this_thread::get_id() && --shift->free_seats_ >= 0) {
    for (unsigned turn = 0; shared().shift == shift; ++turn) {
      if (!shift->step_()) relax(turn);
    }
  }
  --shared().guests;
}

bool Shift::try_step(std::size_t index, cpu_set_t& own_cores) {
  Helper& self = shared().helpers[index];
  self.inside_shift = true;
  const Shift* shift = shared().shift;
  bool worked = false;
  if (shift != nullptr && index < shift->helpers_) {
    if (!CPU_EQUAL(&own_cores, &shift->cores_)) {
      own_cores = shift->cores_;
      sched_setaffinity(0, sizeof own_cores, &own_cores);
    }
    worked = shift->step_();
  }
  self.inside_shift.store(false, std::memory_order_release);
  return worked;
}

void Shift::help(std::size_t index, cpu_set_t own_cores) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);  // the program's handlers expect its own threads
  pthread_setname_np(pthread_self(), "fcuda-copy");
  Helper& self = shared().helpers[index];
  for (;;) {
    // Long enough to bridge the gap between two batches or two calls. After that, waiting costs no CPU.
    const auto bedtime = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
    for (unsigned turn = 0; !try_step(index, own_cores); ++turn) {
      if (std::chrono::steady_clock::now() > bedtime) {
        self.asleep = 1;
        self.asleep.wait(1);
        break;
      }
      relax(turn);
    }
  }
}

std::size_t Shift::start_helpers(std::size_t wanted, const cpu_set_t& cores) {
  wanted = std::min(wanted, shared().helpers.size());
  try {
    for (; shared().started < wanted; ++shared().started) std::thread(help, shared().started, cores).detach();
  } catch (const std::system_error&) {
    return shared().started;  // a limit on threads makes the copy slower, not wrong
  }
  return wanted;
}

void Shift::wake_some(std::size_t helpers) {
  // Waking costs the waker a system call, so those who are woken wake the next.
  int wakes = 4;
  for (std::size_t i = 0; i < helpers && wakes > 0; ++i) {
    std::atomic<int>& asleep = shared().helpers[i].asleep;
    if (asleep.load(std::memory_order_relaxed) != 0 && asleep.exchange(0) != 0) {
      asleep.notify_one();
      --wakes;
    }
  }
}

void relax(unsigned turns_so_far) {
  if (turns_so_far % 64 == 63) std::this_thread::yield();
#ifdef __x86_64__
  for (int i = 0; i < 4; ++i) __builtin_ia32_pause();
#endif
}

}  // namespace fcuda::engine
