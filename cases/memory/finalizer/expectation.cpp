#include <fcuda/trial.h>

extern "C" int use_a_buffer();
extern "C" int frees;

void fcuda_expectation(fcuda::Trial& trial) {
  frees = 0;
  trial.expect_cuda_success(use_a_buffer());
  trial.expect("frees", frees, 1);
}
