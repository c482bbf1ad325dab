#include "gpu_buffers.h"

using Launch = int(const float* a, const float* b, float* c, std::size_t n);
extern "C" Launch launch_simple, launch_from_fortran;
extern "C" int add_resident(const float* a, const float* b, float* c, std::size_t n, cudaStream_t stream);

using namespace fcuda;

void fcuda_benchmark(Bench& bench) {
  const Buffers buffers(bench);
  const auto sizes = bench.sizes_that_fit({64 * KiB, 4 * MiB, 64 * MiB, 256 * MiB, 1 * GiB}, 2, 4);
  const std::size_t most = sizes.back() / sizeof(float) + 1;
  const auto host_a = bench.random_array<float>(most);
  const auto host_b = bench.random_array<float>(most);
  const float* a = buffers.device_copy_of(host_a);
  const float* b = buffers.device_copy_of(host_b);
  bench.in_parallel(most, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) host_b[i] += host_a[i];
  });
  const float* sums = buffers.device_copy_of(host_b);
  auto* c = buffers.device<float>(most);
  cudaEvent_t start = nullptr;
  cudaEvent_t end = nullptr;
  buffers.require(cudaEventCreate(&start));
  buffers.require(cudaEventCreate(&end));

  for (const std::size_t bytes : sizes) {
    const std::size_t n = bytes / sizeof(float);
    const auto way = [&](const char* name, Role role, Launch* launch, std::size_t shift = 0) {
      const auto run = [=, &buffers] {
        buffers.require(cudaEventRecord(start));
        buffers.require(launch(a + shift, b + shift, c + shift, n));
        buffers.require(cudaEventRecord(end));
        buffers.require(cudaEventSynchronize(end));
      };
      const auto seconds = [&] {
        float milliseconds = 0;
        buffers.require(cudaEventElapsedTime(&milliseconds, start, end));
        return milliseconds / 1e3;
      };
      return Way{name, role, run, buffers.device_check(c + shift, sums + shift, n), 0, seconds};
    };
    Way copy = way("cudaMemcpy, device to device", Role::limit,
                   [](const float* from, const float*, float* to, std::size_t count) -> int {
                     return cudaMemcpyAsync(to, from, count * sizeof(float), cudaMemcpyDeviceToDevice);
                   });
    copy.check = buffers.device_check(c, a, n);
    copy.bytes_moved = 2 * bytes;
    if (bytes < 256 * MiB && bytes < sizes.back())
      copy.run = nullptr;  // launch time, not bandwidth, bounds it
    bench.measure({"vector_add_kernel",
                   bytes,
                   3 * bytes,
                   {way("one element a thread", Role::usual, launch_simple),
                    way("16-byte accesses", Role::subject, launch_from_fortran),
                    way("16-byte accesses, C++", Role::alternative,
                        [](const float* x, const float* y, float* z, std::size_t count) {
                          return add_resident(x, y, z, count, nullptr);
                        }),
                    way("unaligned pointers", Role::alternative, launch_from_fortran, 1), copy}});
  }
}
