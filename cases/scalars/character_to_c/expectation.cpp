#include <fcuda/trial.h>

extern "C" int ask_for_choice(const int* transposed);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const int transposed : {0, 1})
    trial.expect("code", ask_for_choice(&transposed), transposed == 0 ? 'N' : 'T');
}
