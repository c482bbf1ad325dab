#pragma once

#include <list>

#include "fcuda/bench.h"
#include "model/json.h"
#include "support/process.h"

namespace fcuda {

// The processes of one benchmark. The runner's worker leads: it starts the others, and they run whichever way
// it runs, at the same time.
class Ranks {
 public:
  // Gives this process the request's environment and its own cores, so it must come before the benchmark is
  // loaded. Throws Ended if the machine cannot hold the ranks.
  explicit Ranks(const Json& request);

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] bool leads() const { return index_ == 0; }

  // Every rank gets the leader's value.
  std::size_t agree_on(std::size_t value);
  // For the leader: calls measure() with ways that act on all ranks.
  void lead(Comparison& comparison, const std::function<void()>& measure);
  void follow(const Comparison& comparison);

 private:
  enum class Action { poison, run, check, go_on };
  struct Meeting;

  void start_followers(Json request);
  void order(Action action, std::size_t value, const std::function<void()>& own_part);
  void await_order();

  int count_;
  int index_;
  Meeting* meeting_ = nullptr;  // shared by all, until they end
  std::size_t orders_ = 0;
  std::list<Process> followers_;
};

}  // namespace fcuda
