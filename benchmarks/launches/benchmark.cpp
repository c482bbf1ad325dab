#include "gpu_buffers.h"

using Steps = int(int* counter, int n, cudaStream_t stream);
extern "C" Steps wait_for_each, wait_once;
extern "C" int record_steps(int* counter, int n, cudaStream_t stream, void** steps);
extern "C" int replay(void* steps, cudaStream_t stream);

using namespace fcuda;

void fcuda_benchmark(Bench& bench) {
  constexpr int launches = 200;
  const Buffers buffers(bench);
  int* counter = buffers.device<int>(1);
  cudaStream_t stream = nullptr;
  buffers.require(cudaStreamCreate(&stream));
  void* graph = nullptr;
  buffers.require(record_steps(counter, launches, stream, &graph));

  int runs = 0;
  const Check check{[&] {
                      runs = 0;
                      buffers.require(cudaMemset(counter, 0, sizeof(int)));
                      buffers.require(cudaDeviceSynchronize());
                    },
                    [&] {
                      int counted = 0;
                      buffers.require(cudaMemcpy(&counted, counter, sizeof counted, cudaMemcpyDeviceToHost));
                      return runs > 0 && counted == runs * launches;
                    }};
  const auto way = [&](const char* name, Role role, auto steps) {
    return Way{name, role,
               [&, steps] {
                 ++runs;
                 buffers.require(steps());
               },
               check};
  };
  bench.measure({.name = "launches",
                 .ways = {way("a wait after each", Role::usual,
                              [&] { return wait_for_each(counter, launches, stream); }),
                          way("queued, with one wait", Role::alternative,
                              [&] { return wait_once(counter, launches, stream); }),
                          way("in a graph", Role::alternative, [&] { return replay(graph, stream); })},
                 .calls = launches});
}
