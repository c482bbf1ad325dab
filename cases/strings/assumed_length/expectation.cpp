#include <fcuda/trial.h>

extern "C" int count_in_start(const int* n, const int* code);

void fcuda_expectation(fcuda::Trial& trial) {
  const int code = 'a';
  for (const auto [n, count] : {std::array{0, 0}, {4, 3}, {12, 9}})
    trial.expect("count", count_in_start(&n, &code), count);
}
