#include <fcuda/trial.h>

extern "C" int clear_array(const int* n, double* x);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const int n : {3, 0}) {
    const auto x = trial.output<double>(n);
    trial.expect_cuda_success(clear_array(&n, x.data()));
    trial.expect_each("x", x, [](std::size_t) { return 0; });
  }
}
