#include <cmath>

#include "gpu_buffers.h"

extern "C" int copy_matrix(const double* from, double* to, int n, int x_follows);

using namespace fcuda;

void fcuda_benchmark(Bench& bench) {
  const Buffers buffers(bench);
  const auto sizes = bench.sizes_that_fit({2 * MiB, 128 * MiB}, 1, 2);
  const std::size_t most = sizes.back() / sizeof(double);
  const double* from = buffers.device_copy_of(bench.random_array<double>(most));
  auto* to = buffers.device<double>(most);
  for (const std::size_t bytes : sizes) {
    const std::size_t count = bytes / sizeof(double);
    const auto n = static_cast<int>(std::sqrt(count));
    const Check check = buffers.device_check(to, from, count);
    const auto device_copy = [&] {
      buffers.require(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice));
      buffers.require(cudaStreamSynchronize(nullptr));
    };
    bench.measure(
        {"thread_order",
         bytes,
         2 * bytes,
         {{"x follows j, as in C", Role::usual, [&] { buffers.require(copy_matrix(from, to, n, 2)); }, check},
          {"x follows i", Role::subject, [&] { buffers.require(copy_matrix(from, to, n, 1)); }, check},
          {"cudaMemcpy, device to device", Role::limit, device_copy, check}}});
  }
}
