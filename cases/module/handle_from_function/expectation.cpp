#include <fcuda/trial.h>

extern "C" int exists_when_returned();
extern "C" int exists_when_returned_in_a_type();
extern "C" int watched_exists();

void fcuda_expectation(fcuda::Trial& trial) {
  trial.expect("exists", exists_when_returned(), 1);
  trial.expect("exists after its scope", watched_exists(), 0);
  trial.expect("in a type, exists", exists_when_returned_in_a_type(), 1);
  trial.expect("in a type, exists after its scope", watched_exists(), 0);
}
