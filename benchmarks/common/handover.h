#pragma once

#include <cmath>

#include "gpu_buffers.h"

extern "C" int count_gpus();
extern "C" int hand_over(double* x, int n);
extern "C" int in_own_region(double* x, int n);
extern "C" void make_resident(double* x, int n);
extern "C" void update_device(double* x, int n);
extern "C" void update_host(double* x, int n);
extern "C" int scale_device_array(double* x, double factor, int n);

// Each run doubles an array on the GPU.
inline void measure_handover(fcuda::Bench& bench, const char* table) {
  using namespace fcuda;
  if (count_gpus() == 0)
    bench.skip("the compiler's offload runtime finds no GPU; its plugin may not be installed");
  const Buffers buffers(bench);
  for (const std::size_t bytes : bench.sizes_that_fit({8 * KiB, 16 * MiB}, 4, 4)) {
    const auto n = static_cast<int>(bytes / sizeof(double));
    const auto start = bench.random_array<double>(n);
    for (double& x : start) x = std::ldexp(x, -900);  // room for the doublings of one sample
    double* host = bench.output<double>(n).data();
    double* resident = bench.output<double>(n).data();
    auto* device = buffers.device<double>(n);
    make_resident(resident, n);

    int runs = 0;
    using Move = std::function<void()>;
    const auto way = [&](const char* name, Role role, double* x, const std::function<int()>& run,
                         const Move& up, const Move& down) {
      const Check check{[=, &runs] {
                          runs = 0;
                          std::ranges::copy(start, x);
                          up();
                        },
                        [=, &runs, &bench] {
                          down();
                          return runs > 0 && bench.first_wrong(n, [&](std::size_t i) {
                            return x[i] == std::ldexp(start[i], runs);
                          }) == start.size();
                        }};
      return Way{name, role,
                 [=, &runs, &buffers] {
                   ++runs;
                   buffers.require(run());
                 },
                 check};
    };
    const auto copy = [&](void* to, const void* from) {
      return [=, &buffers] {
        buffers.require(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
        buffers.require(cudaDeviceSynchronize());
      };
    };
    bench.measure(
        {table,
         bytes,
         0,
         {way(
              "a data region for each call", Role::usual, host, [=] { return in_own_region(host, n); }, [] {},
              [] {}),
          way(
              "data resident, handed over", Role::alternative, resident,
              [=] { return hand_over(resident, n); }, [=] { update_device(resident, n); },
              [=] { update_host(resident, n); }),
          way(
              "a device pointer, C++", Role::limit, host, [=] { return scale_device_array(device, 2, n); },
              copy(device, host), copy(host, device))}});
  }
}
