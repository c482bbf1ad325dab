#include "gpu_buffers.h"

extern "C" {
int module_stream(void* scratch);
int module_events(void* scratch, double* seconds);
int module_wrap(void* scratch, std::int64_t n);
int module_pinned(std::size_t bytes);
int module_pin(double* a, std::size_t n);
int module_trim(std::size_t bytes);
}

using namespace fcuda;

namespace {

constexpr std::size_t count = 32;
const double* source = nullptr;
double* target = nullptr;

}  // namespace

extern "C" int pass_through(void* memory, cudaStream_t stream) {
  const cudaError_t status =
      cudaMemcpyAsync(memory, source, count * sizeof(double), cudaMemcpyDefault, stream);
  return status != cudaSuccess
             ? status
             : cudaMemcpyAsync(target, memory, count * sizeof(double), cudaMemcpyDefault, stream);
}

void fcuda_benchmark(Bench& bench) {
  const Buffers buffers(bench);
  source = buffers.device_copy_of(bench.random_array<double>(count));
  target = buffers.device<double>(count);
  auto* scratch = buffers.device<double>(count);
  const Check check = buffers.device_check(target, source, count);
  const auto require = [&](int status) { buffers.require(status); };
  const auto measure = [&](const char* name, std::size_t bytes, const char* routines,
                           const std::function<int()>& module, const std::function<void()>& plain) {
    bench.measure({name,
                   bytes,
                   0,
                   {{"CUDA, C++", Role::usual, plain, check},
                    {routines, Role::subject, [&] { require(module()); }, check}}});
  };

  measure(
      "module_stream", 0, "fcuda_create, synchronize, free", [&] { return module_stream(scratch); },
      [&] {
        cudaStream_t stream = nullptr;
        require(cudaStreamCreate(&stream));
        require(pass_through(scratch, stream));
        require(cudaStreamSynchronize(stream));
        require(cudaStreamDestroy(stream));
      });
  double seconds = 0;
  measure(
      "module_events", 0, "fcuda_create, record, wait, elapsed, free",
      [&] { return module_events(scratch, &seconds); },
      [&] {
        cudaEvent_t first = nullptr;
        cudaEvent_t last = nullptr;
        float milliseconds = 0;
        for (cudaEvent_t* event : {&first, &last}) require(cudaEventCreate(event));
        require(cudaEventRecord(first, nullptr));
        require(cudaStreamWaitEvent(nullptr, first));
        require(pass_through(scratch, nullptr));
        require(cudaEventRecord(last, nullptr));
        require(cudaEventSynchronize(last));
        require(cudaEventElapsedTime(&milliseconds, first, last));
        for (cudaEvent_t event : {first, last}) require(cudaEventDestroy(event));
      });
  measure(
      "module_wrap", 0, "fcuda_wrap, allocated, size, pointer, free",
      [&] { return module_wrap(scratch, count); },
      [&] {
        require(pass_through(scratch, nullptr));
        require(cudaDeviceSynchronize());
      });
  for (const std::size_t bytes : bench.sizes_that_fit({3000, 11'000'000}, 2, 2)) {
    measure(
        "module_pinned", bytes, "fcuda_allocate_pinned, free_pinned", [=] { return module_pinned(bytes); },
        [&] {
          void* pinned = nullptr;
          require(cudaMallocHost(&pinned, bytes));
          require(pass_through(pinned, nullptr));
          require(cudaDeviceSynchronize());
          require(cudaFreeHost(pinned));
        });
    measure(
        "module_trim", bytes, "fcuda_allocate, free, trim", [=] { return module_trim(bytes); },
        [&] {
          void* device = nullptr;
          require(cudaMalloc(&device, bytes));
          require(pass_through(device, nullptr));
          require(cudaFree(device));
        });
    const auto array = bench.output<double>(bytes / sizeof(double));
    if (module_pin(array.data(), array.size()) == -1) {
      bench.leave_out("fcuda_pin is left out: the limit on locked memory (ulimit -l) is too low");
      continue;
    }
    measure(
        "module_pin", bytes, "fcuda_pin, unpin", [=] { return module_pin(array.data(), array.size()); },
        [&] {
          require(cudaHostRegister(array.data(), bytes, 0));
          require(pass_through(array.data(), nullptr));
          require(cudaDeviceSynchronize());
          require(cudaHostUnregister(array.data()));
        });
  }
}
