#include <fcuda/trial.h>

extern "C" void move_nothing(int last, double* a, double* row, std::int64_t* sizes);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto original = trial.random_array<double>(25);
  for (const int last : {2, 1, 0, -1, -7}) {
    const auto a = trial.output<double>(25);
    const auto row = trial.output<double>(5);
    const auto sizes = trial.output<std::int64_t>(4);
    std::memcpy(a.data(), original.data(), a.size_bytes());
    move_nothing(last, a.data(), row.data(), sizes.data());
    trial.expect_each("sizes", sizes, [](std::size_t /*any*/) { return 0; });
    trial.expect_each("a row that is not empty", row, [&](std::size_t i) { return original[5 * i + 2]; });
    trial.expect_each("a", a, [&](std::size_t i) { return original[i]; });
  }
}
