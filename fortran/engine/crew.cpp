#include "crew.h"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <string>
#include <thread>

#include "failure.h"

namespace fcuda::engine {
namespace {

constexpr std::size_t thread_limit = 32;

struct alignas(128) Helper {
  std::atomic<int> asleep = 0;
  std::atomic<bool> inside_shift = false;
};

struct Shared {
  std::mutex loan;
  std::size_t started = 0;
  std::atomic<const Crew::Shift*> shift = nullptr;
  std::array<Helper, thread_limit - 1> helpers;
};

// Never destroyed, because the helpers sleep on it until the process ends.
Shared& shared() {
  static auto* const state = new Shared;
  return *state;
}

// The shift cannot end while inside_shift is set.
bool try_step(std::size_t index, cpu_set_t& own_cores) {
  Helper& self = shared().helpers[index];
  self.inside_shift = true;
  const Crew::Shift* shift = shared().shift;
  bool worked = false;
  if (shift != nullptr && index + 1 < shift->crew.threads()) {
    if (!CPU_EQUAL(&own_cores, &shift->crew.cores())) {
      own_cores = shift->crew.cores();
      sched_setaffinity(0, sizeof own_cores, &own_cores);
    }
    worked = shift->step();
  }
  self.inside_shift.store(false, std::memory_order_release);
  return worked;
}

[[noreturn]] void help(std::size_t index, cpu_set_t own_cores) {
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

// 0 if FCUDA_THREADS is not set.
std::size_t threads_asked_for() {
  const char* text = std::getenv("FCUDA_THREADS");
  if (text == nullptr || *text == '\0') return 0;
  char* end = nullptr;
  const long threads = std::strtol(text, &end, 10);
  if (*end != '\0' || threads < 1 || threads > static_cast<long>(thread_limit)) {
    throw Failure(Status::bad_argument, "FCUDA_THREADS must be a number from 1 to " +
                                            std::to_string(thread_limit) + ", not '" + text + "'");
  }
  return threads;
}

}  // namespace

Crew::Crew(std::size_t threads) {
  static const std::size_t asked_for = threads_asked_for();
  if (threads <= 1 || sched_getaffinity(0, sizeof cores_, &cores_) != 0) return;
  threads = std::min({threads, asked_for > 0 ? asked_for : CPU_COUNT(&cores_), thread_limit});
  loan_ = std::unique_lock(shared().loan, std::try_to_lock);
  if (!loan_) return;
  try {
    for (; shared().started + 1 < threads; ++shared().started)
      std::thread(help, shared().started, cores_).detach();
  } catch (const std::system_error&) {
    threads = shared().started + 1;  // a limit on threads makes the copy slower, not wrong
  }
  helpers_ = threads - 1;
}

void Crew::wake_some() const {
  // Waking costs the waker a system call, so those who are woken wake the next.
  int wakes = 4;
  for (std::size_t i = 0; i < helpers_ && wakes > 0; ++i) {
    std::atomic<int>& asleep = shared().helpers[i].asleep;
    if (asleep.load(std::memory_order_relaxed) != 0 && asleep.exchange(0) != 0) {
      asleep.notify_one();
      --wakes;
    }
  }
}

Crew::Shift::Shift(const Crew& borrowed, std::function<bool()> work) : crew(borrowed), step(std::move(work)) {
  if (crew.helpers_ > 0) shared().shift = this;
}

Crew::Shift::~Shift() {
  if (crew.helpers_ == 0) return;
  shared().shift = nullptr;
  for (std::size_t i = 0; i < shared().started; ++i) {
    for (unsigned turn = 0; shared().helpers[i].inside_shift; ++turn) relax(turn);
  }
}

void relax(unsigned turns_so_far) {
  if (turns_so_far % 64 == 63) std::this_thread::yield();
#ifdef __x86_64__
  for (int i = 0; i < 4; ++i) __builtin_ia32_pause();
#endif
}

}  // namespace fcuda::engine
