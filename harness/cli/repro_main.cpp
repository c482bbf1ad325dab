// Runs expectation.cpp once, and exits with 1 at the first wrong value.

#include <cstdio>
#include <cstdlib>

#include "fcuda/trial.h"

namespace {

bool finished = false;

class PlainTrial : public fcuda::Trial {
 public:
  using Trial::Trial;

  void mismatch(const char* what, const char* expected, const char* observed) override {
    std::printf("expected: %s: %s\nobserved: %s: %s\n", what, expected, what, observed);
    finished = true;
    std::exit(1);
  }
  void expect_cuda_success(int status) override { expect("CUDA status", status, 0); }
  void observe(const char* what, long long value) override { std::printf("%s = %lld\n", what, value); }
  void skip(const char* reason) override {
    std::printf("skipped: %s\n", reason);
    finished = true;
    std::exit(77);
  }
  void require_memory(std::size_t /*host_bytes*/, std::size_t /*device_bytes*/) override {}
  void* allocate(std::size_t bytes) override { return std::malloc(bytes + 1); }
  void run_ranges(std::size_t count, const void* body, RangeFunction function) override {
    function(body, 0, count);
  }
};

}  // namespace

int main() {
  std::atexit([] {
    if (finished) return;
    std::fputs("the Fortran code stopped the program\n", stderr);
    std::_Exit(1);
  });
  PlainTrial trial(SEED);
  fcuda_expectation(trial);
  finished = true;
  std::puts("pass");
}
