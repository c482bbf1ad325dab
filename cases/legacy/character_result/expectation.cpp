#include <fcuda/trial.h>

extern "C" void name_device(const int* number, int* codes);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto number = static_cast<int>(trial.random_size(0, 9));
  const auto codes = trial.output<int>(8);
  name_device(&number, codes.data());
  trial.expect_each("codes", codes, [&](std::size_t i) {
    return i == 0 ? 'G' : i == 1 ? '0' + number : ' ';
  });
}
