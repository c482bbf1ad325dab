#include <fcuda/trial.h>

extern "C" std::int64_t widened_count(const std::int32_t* steps);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto steps = static_cast<std::int32_t>(trial.random_size(1, 1000));
  trial.expect("count", widened_count(&steps), UINT32_MAX - steps);
}
