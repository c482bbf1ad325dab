#include <cmath>

#include "gpu_buffers.h"

extern "C" int start_cublas(void** handle);
extern "C" int on_resident(void* handle, int n, const double* a, const double* b, double* c);
extern "C" int with_copies(void* handle, int n, const double* a, const double* b, double* c, double* on_a,
                           double* on_b, double* on_c);

using namespace fcuda;

void fcuda_benchmark(Bench& bench) {
  const Buffers buffers(bench);
  void* handle = nullptr;
  buffers.require(start_cublas(&handle));
  for (const std::size_t bytes : bench.sizes_that_fit({512 * KiB, 32 * MiB}, 5, 5)) {
    const std::size_t count = bytes / sizeof(double);
    const auto n = static_cast<int>(std::sqrt(count));
    // b is the outer product of 1, 2, 3, 1, ... and 1, 2, 1, ..., so the product is exact and quick to know.
    const auto a = bench.random_array<double>(count);
    const auto b = bench.output<double>(count);
    const auto product = bench.output<double>(count);
    std::vector<double> row_sums(n);
    for (std::size_t k = 0; k < count; ++k) row_sums[k % n] += a[k] * static_cast<double>(k / n % 3 + 1);
    for (std::size_t k = 0; k < count; ++k) {
      const auto of_column = static_cast<double>(k / n % 2 + 1);
      b[k] = static_cast<double>(k % n % 3 + 1) * of_column;
      product[k] = row_sums[k % n] * of_column;
    }
    double* c = bench.output<double>(count).data();
    double* on_a = buffers.device_copy_of(a);
    double* on_b = buffers.device_copy_of(b);
    auto* on_c = buffers.device<double>(count);
    bench.measure(
        {"cublas_dgemm",
         bytes,
         0,
         {{"copies on every call", Role::usual,
           [&] { buffers.require(with_copies(handle, n, a.data(), b.data(), c, on_a, on_b, on_c)); },
           buffers.host_check(c, product.data(), count)},
          {"data resident", Role::resident,
           [&] { buffers.require(on_resident(handle, n, on_a, on_b, on_c)); },
           buffers.device_check(on_c, buffers.device_copy_of(product), count)}}});
  }
}
