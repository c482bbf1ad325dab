#include <fcuda/trial.h>

extern "C" void choose_grid(const int* nx, const int* ny, const int* nz, int* blocks);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto n = static_cast<int>(trial.random_size(100, 999));
  const auto blocks = trial.output<int>(3);
  choose_grid(&n, &n, &n, blocks.data());
  trial.expect_each("blocks", blocks,
                    [&](std::size_t i) { return std::array{(n + 31) / 32, (n + 7) / 8, n}[i]; });
}
