#include <fcuda/trial.h>

extern "C" int pass_letter_on(const char* option);

void fcuda_expectation(fcuda::Trial& trial) {
  // Its address ends in four zero bits, so that is never the letter.
  const auto option = trial.output<char>(1);
  option[0] = 'T';
  trial.expect("code", pass_letter_on(option.data()), 'T');
}
