#include "gpu_buffers.h"

using RoundTrip = int(const double* source, double* x, double* y, int n, double* device_x);
extern "C" RoundTrip with_copies, in_place;

using namespace fcuda;

void fcuda_benchmark(Bench& bench) {
  const Buffers buffers(bench);
  const auto sizes = bench.sizes_that_fit({64 * KiB, 16 * MiB}, 6, 2);
  const auto source = bench.random_array<double>(sizes.back() / sizeof(double));
  const auto doubled = bench.output<double>(source.size());
  std::ranges::transform(source, doubled.begin(), [](double x) { return 2 * x; });
  double* y = bench.output<double>(source.size()).data();
  double* ordinary = bench.output<double>(source.size()).data();
  double* pinned = buffers.pinned_copy_of(source).data();
  auto* device = buffers.device<double>(source.size());
  double* on_host = buffers.pinned_copy_of(source).data();
  void* mapped = nullptr;
  buffers.require(cudaHostGetDevicePointer(&mapped, on_host, 0));
  void* managed = nullptr;
  buffers.require(cudaMallocManaged(&managed, source.size_bytes()));

  for (const std::size_t bytes : sizes) {
    const auto n = static_cast<int>(bytes / sizeof(double));
    const auto way = [&](const char* name, Role role, RoundTrip* trip, void* x, void* device_x) {
      const auto run = [=, &buffers] {
        buffers.require(trip(source.data(), static_cast<double*>(x), y, n, static_cast<double*>(device_x)));
      };
      return Way{name, role, run, buffers.host_check(y, doubled.data(), n)};
    };
    bench.measure({"memory_kinds",
                   bytes,
                   0,
                   {way("pageable, with copies", Role::usual, with_copies, ordinary, device),
                    way("pinned, with copies", Role::alternative, with_copies, pinned, device),
                    way("mapped", Role::alternative, in_place, on_host, mapped),
                    way("managed", Role::alternative, in_place, managed, managed)}});
  }
}
