// All that a benchmark needs from the harness.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "role.h"
#include "test_data.h"

namespace fcuda {

constexpr std::size_t KiB = 1024, MiB = 1024 * KiB, GiB = 1024 * MiB;

// Runs around every sample, outside the timing.
struct Check {
  std::function<void()> poison;
  std::function<bool()> is_right;
};

struct Way {
  std::string name;
  Role role = Role::alternative;
  std::function<void()> run;  // returns when the result has arrived
  Check check;
  std::size_t bytes_moved = 0;               // if not the comparison's
  std::function<double()> device_seconds{};  // the last run's time by CUDA events, in place of the host clock
  bool only_once = false;                    // for the cost of a first call
  // The time of the part of the last run that the table is about. Whole runs then get a table NAME_whole.
  std::function<double()> part_seconds{};
};

// For a way whose Fortran is an optional caller, declared [[gnu::weak]]. A way with no `run` is left out.
template <class Function>
Way if_linked(Function* function, Way way) {
  if (function == nullptr) way.run = nullptr;
  return way;
}

// Ways of doing the same work, which are timed side by side.
struct Comparison {
  std::string name;
  std::size_t bytes = 0;        // one array
  std::size_t bytes_moved = 0;  // all that one run reads and writes, or sends
  std::vector<Way> ways;
  std::size_t calls = 1;  // times are per call
  bool rotated = false;   // each run takes other data, so none is cached
};

class Bench : public TestData {
 public:
  using TestData::TestData;

  virtual void measure(Comparison comparison) = 0;
  // Those of the rising sizes for which so many arrays fit in free memory. A rehearsal gets only small ones.
  virtual std::vector<std::size_t> sizes_that_fit(const std::vector<std::size_t>& sizes, double host_arrays,
                                                  double device_arrays) = 0;
  // Notes in the result why a way is missing.
  virtual void leave_out(const char* reason) = 0;
  // Ends the benchmark as skipped.
  virtual void skip(const char* reason) = 0;
  // Ends the benchmark with the verdict cuda-error unless `status` is cudaSuccess.
  virtual void require_cuda_success(int status) = 0;
};

}  // namespace fcuda

// Each benchmark defines this.
extern "C" void fcuda_benchmark(fcuda::Bench& bench);
