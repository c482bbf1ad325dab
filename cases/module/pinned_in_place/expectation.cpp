#include <fcuda/trial.h>

extern "C" int add_five(std::int64_t n, double* x);

void fcuda_expectation(fcuda::Trial& trial) {
  constexpr int out_of_memory = 4;
  for (const std::size_t n : {5'001, 4'300'000}) {  // the C library keeps the one, and unmaps the other
    const auto original = trial.random_array<double>(n);
    const auto x = trial.output<double>(n);
    std::memcpy(x.data(), original.data(), x.size_bytes());
    const int status = add_five(static_cast<std::int64_t>(n), x.data());
    if (status == out_of_memory) trial.skip("the limit on locked memory (ulimit -l) is below 35 MB");
    trial.expect("stat", status, 0);
    trial.expect_each("x", x, [&](std::size_t i) { return original[i] + 5; });
  }
}
