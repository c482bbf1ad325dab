#include <fcuda/trial.h>

extern "C" int measure_memory(std::size_t* sizes);
extern "C" int read_memory(std::size_t* available, std::size_t* total);

void fcuda_expectation(fcuda::Trial& trial) {
  std::size_t available = 0;
  std::size_t total = 0;
  trial.expect_cuda_success(read_memory(&available, &total));
  const auto sizes = trial.output<std::size_t>(2);
  trial.expect_cuda_success(measure_memory(sizes.data()));
  trial.expect("total", sizes[1], total);
  trial.expect("free memory is part of it", sizes[0] > 0 && sizes[0] <= total, true);
}
