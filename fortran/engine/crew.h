#pragma once

#include "openmp.h"
#include "shift.h"
#include "tuning.h"

namespace fcuda::engine {

// What a call has to work with.
struct Means {
  const OpenMp* openmp = nullptr;
  const Tuning& tuning = Tuning::of_process();
};

// The threads that copy for one transfer. In a program that uses OpenMP they are the program's own, since
// those have the cores, and keep them by spinning.
class Crew {
 public:
  enum class Kind {
    alone,
    helpers,  // the engine's own threads
    team,     // a parallel region
    tasks,    // the caller is in a parallel region, and threads that wait at its barriers take these
  };

  // `threads` counts the caller, and is cut to what the process may use. `work` is as HostData counts it.
  Crew(std::size_t threads, std::size_t work, const Means& means);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] std::size_t threads() const { return threads_; }

  // Runs `advance` on the calling thread until it returns true, while all threads run `copy_one`.
  void drive(const std::function<bool()>& advance, const std::function<bool()>& copy_one) const;
  // For any thread that sees more work than it is taking.
  void wake_some() const;
  // For the user's code inside `advance`, whose OpenMP directives must not bind to the crew's region.
  void run_apart(const std::function<void()>& code) const;

  // For a team only: how many of its threads may copy, whatever was asked for.
  [[nodiscard]] std::size_t team_size() const;
  // For a team only: calls body(thread, threads) on each. Only the first may throw.
  void on_each_thread(const std::function<void(std::size_t, std::size_t)>& body) const;

 private:
  bool take_programs_threads(std::size_t wanted);
  void take_helpers(std::size_t wanted);
  void in_region(const std::function<void()>& body, unsigned threads = 0) const;
  void post_tasks(std::size_t count) const;
  [[nodiscard]] bool finds_idle_thread(std::size_t work) const;

  const OpenMp* openmp_;
  const Tuning& tuning_;
  std::unique_lock<std::mutex> loan_;
  Kind kind_ = Kind::alone;
  std::size_t threads_ = 1;
  cpu_set_t cores_{};
};

}  // namespace fcuda::engine
