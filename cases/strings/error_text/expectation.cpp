#include <fcuda/trial.h>

extern "C" void describe_error(const int* status, int* codes);

void fcuda_expectation(fcuda::Trial& trial) {
  const int status = 2;
  const char* message = "out of memory";
  const auto codes = trial.output<int>(40);
  describe_error(&status, codes.data());
  trial.expect_each("codes", codes,
                    [&](std::size_t i) { return i < std::strlen(message) ? message[i] : ' '; });
}
