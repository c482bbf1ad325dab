#include <fcuda/trial.h>

extern "C" void count_bytes(const int* n, std::size_t* noted);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto n = static_cast<int>(trial.random_size(300'000'000, 400'000'000));
  const auto noted = trial.output<std::size_t>(1);
  count_bytes(&n, noted.data());
  trial.expect("bytes", noted[0], 8 * static_cast<std::size_t>(n));
}
