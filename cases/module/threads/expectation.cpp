#include <fcuda/trial.h>
#include <sched.h>

#include <filesystem>
#include <fstream>
#include <thread>
#include <vector>

extern "C" void round_trip(std::size_t n, const float* x, float* y);
extern "C" void round_trip_backwards(std::size_t n, const float* x, float* y);

namespace {

// Calls visit(thread id, state letter) for each of the module's helpers.
template <class Visit>
void for_each_helper(Visit visit) {
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    pid_t id = 0;
    std::string name;
    char state = 0;
    std::ifstream(task.path() / "stat") >> id >> name >> state;
    if (name == "(fcuda-copy)") visit(id, state);
  }
}

bool all_helpers_fall_asleep() {
  for (int attempt = 0, quiet = 0; attempt < 5000; ++attempt) {
    ++quiet;
    for_each_helper([&](pid_t /*id*/, char state) { quiet = state == 'S' ? quiet : 0; });
    if (quiet == 20) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return false;
}

}  // namespace

void fcuda_expectation(fcuda::Trial& trial) {
  constexpr std::size_t threads = 8;  // more than there are pinned lanes
  constexpr std::size_t each = 2'500'000;
  const auto x = trial.random_array<float>(threads * each);
  const auto y = trial.output<float>(x.size());
  {
    std::vector<std::jthread> callers;
    for (std::size_t first = 0; first < x.size(); first += each) {
      callers.emplace_back([=] {
        for (std::size_t done = 0, n = 1; done < each; done += n, n = std::min(4 * n, each - done)) {
          round_trip(n, &x[first + done], &y[first + done]);
        }
      });
    }
  }
  trial.expect_each("y", y, [&](std::size_t i) { return x[i]; });

  std::jthread([&] {
    cpu_set_t one_core{};
    CPU_SET(sched_getcpu(), &one_core);
    sched_setaffinity(0, sizeof one_core, &one_core);
    round_trip_backwards(x.size(), x.data(), y.data());
  }).join();
  trial.expect_each("y, backwards on one core", y, [&](std::size_t i) { return x[x.size() - 1 - i]; });

  trial.poison(y);
  round_trip(x.size(), x.data(), y.data());  // goes round the staging memory twice
  trial.expect_each("y, in one piece", y, [&](std::size_t i) { return x[i]; });
  trial.expect("the helpers sleep", all_helpers_fall_asleep(), true);

  cpu_set_t own;
  sched_getaffinity(0, sizeof own, &own);
  int helpers = 0;
  for_each_helper([&](pid_t id, char /*state*/) {
    cpu_set_t theirs;
    sched_getaffinity(id, sizeof theirs, &theirs);
    CPU_OR(&theirs, &theirs, &own);
    trial.expect("a helper keeps to the caller's cores", CPU_EQUAL(&theirs, &own) != 0, true);
    ++helpers;
  });
  if (std::getenv("FCUDA_THREADS") == nullptr) {
    trial.expect("fewer helpers than cores", helpers < CPU_COUNT(&own), true);
    trial.expect("there are helpers", helpers > 0, CPU_COUNT(&own) > 1);
  }
}
