#pragma once

#include <sched.h>

#include <cstddef>
#include <functional>
#include <mutex>

namespace fcuda::engine {

// Borrows the process's helper threads. They only copy memory: every CUDA call stays on the caller's thread.
// The caller must be able to finish alone, since helpers may be late, or lent to another thread.
class Crew {
 public:
  // `threads` counts the caller, and is cut to the cores that the caller may use.
  explicit Crew(std::size_t threads);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  [[nodiscard]] std::size_t threads() const { return helpers_ + 1; }

  // Helpers call `step` again and again until the Shift ends. It returns whether it found work.
  class Shift {
   public:
    Shift(const Crew& crew, std::function<bool()> step);
    Shift(const Shift&) = delete;
    Shift& operator=(const Shift&) = delete;
    ~Shift();

    const Crew& crew;
    const std::function<bool()> step;
  };

  // For any thread that sees more work than it is taking.
  void wake_some() const;
  [[nodiscard]] const cpu_set_t& cores() const { return cores_; }

 private:
  std::unique_lock<std::mutex> loan_;
  std::size_t helpers_ = 0;
  cpu_set_t cores_{};
};

// One turn of a loop that waits: spins at first, then lets others have the core.
void relax(unsigned turns_so_far);

}  // namespace fcuda::engine
