#pragma once

#include <sched.h>

#include <atomic>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>

// Other threads copy memory for one caller at a time, and make no CUDA call. The caller must be able to
// finish alone, since they may be late.
namespace fcuda::engine {

// The right to hold a Shift. It is not owned if another thread has it.
std::unique_lock<std::mutex> try_to_borrow_threads();

// While it lasts, other threads call `step` again and again. That returns whether it found work.
class Shift {
 public:
  // The engine's first `helpers` threads work on `cores`. So many `guests` of other threads may join.
  Shift(std::function<bool()> step, std::size_t helpers, const cpu_set_t& cores, std::size_t guests);
  Shift(const Shift&) = delete;
  Shift& operator=(const Shift&) = delete;
  ~Shift() { end(); }

  // On return, no other thread is inside `step`.
  void end();

  // For a thread of the program: works in the shift that is on, if it has room, until that ends.
  static void join();
  // Returns how many helpers there are, up to `wanted`.
  static std::size_t start_helpers(std::size_t wanted, const cpu_set_t& cores);
  static void wake_some(std::size_t helpers);

 private:
  [[noreturn]] static void help(std::size_t index, cpu_set_t own_cores);
  static bool try_step(std::size_t index, cpu_set_t& own_cores);

  std::function<bool()> step_;
  std::size_t helpers_;
  const cpu_set_t& cores_;
  std::atomic<std::ptrdiff_t> free_seats_;
  std::thread::id owner_ = std::this_thread::get_id();
};

// One turn of a loop that waits: spins at first, then lets others have the core.
void relax(unsigned turns_so_far);

}  // namespace fcuda::engine
