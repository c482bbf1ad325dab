#include <fcuda/trial.h>

extern "C" int classify_memory(void* host, int* types);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto types = trial.output<int>(3);
  trial.expect_cuda_success(classify_memory(types.data(), types.data()));
  trial.expect_each("unregistered, host and device", types, [&](std::size_t i) { return i; });
}
