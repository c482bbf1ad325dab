#include <fcuda/trial.h>

extern "C" int describe_device(int* facts);
extern "C" int read_properties(int* facts);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto facts = trial.output<int>(3);
  const auto reference = trial.output<int>(3);
  trial.expect_cuda_success(describe_device(facts.data()));
  trial.expect_cuda_success(read_properties(reference.data()));
  trial.expect_each("facts", facts, [&](std::size_t i) { return reference[i]; });
}
