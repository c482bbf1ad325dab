#include <fcuda/trial.h>

extern "C" std::size_t describe_kinds(std::size_t* sizes);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto sizes = trial.output<std::size_t>(7);
  trial.expect("total", describe_kinds(sizes.data()), 3 + 3 * (INT64_MAX / 8));
  const std::array in_c{sizeof(short),       sizeof(int),           sizeof(long),          sizeof(long long),
                        sizeof(std::size_t), sizeof(std::intptr_t), sizeof(std::ptrdiff_t)};
  trial.expect_each("sizes", sizes, [&](std::size_t i) { return in_c[i]; });
}
