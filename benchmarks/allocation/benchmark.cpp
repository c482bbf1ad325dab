#include "gpu_buffers.h"

using Use = int(std::size_t bytes);
extern "C" Use with_cuda_malloc, with_cuda_pool;
extern "C" [[gnu::weak]] Use with_module_pool;
extern "C" int with_kept(void* scratch);

using namespace fcuda;

namespace {

constexpr std::size_t used = 32;
const double* source = nullptr;
double* target = nullptr;

// By default the pool gives its memory back to the system at every synchronisation.
void let_pool_keep(const Buffers& buffers, std::uint64_t bytes) {
  cudaMemPool_t pool = nullptr;
  buffers.require(cudaDeviceGetDefaultMemPool(&pool, 0));
  buffers.require(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &bytes));
}

}  // namespace

// As little work as shows that the memory is real: a few numbers pass through it.
extern "C" int use_scratch(void* scratch) {
  const cudaError_t status =
      cudaMemcpyAsync(scratch, source, used * sizeof(double), cudaMemcpyDeviceToDevice);
  return status != cudaSuccess
             ? status
             : cudaMemcpyAsync(target, scratch, used * sizeof(double), cudaMemcpyDeviceToDevice);
}

void fcuda_benchmark(Bench& bench) {
  const Buffers buffers(bench);
  source = buffers.device_copy_of(bench.random_array<double>(used));
  target = buffers.device<double>(used);
  const Check check = buffers.device_check(target, source, used);
  for (const std::size_t bytes : bench.sizes_that_fit({4 * MiB, 256 * MiB}, 0, 5)) {
    void* kept = buffers.device<char>(bytes);
    const auto way = [&](const char* name, Role role, Use* use, std::uint64_t pool_keeps = 0) {
      const auto poison = [=, &buffers] {
        let_pool_keep(buffers, pool_keeps);
        check.poison();
        if (pool_keeps > 0) buffers.require(use(bytes));  // another way has emptied the pool
        check.poison();
      };
      return if_linked(
          use, {name, role, [=, &buffers] { buffers.require(use(bytes)); }, {poison, check.is_right}});
    };
    bench.measure(
        {"allocation",
         bytes,
         0,
         {way("cudaMalloc and cudaFree", Role::usual, with_cuda_malloc),
          way("cudaMallocAsync, as it comes", Role::alternative, with_cuda_pool),
          way("cudaMallocAsync, release threshold raised", Role::alternative, with_cuda_pool, UINT64_MAX),
          way("fcuda_allocate and fcuda_free", Role::alternative, with_module_pool),
          {"one buffer, kept", Role::limit, [&] { buffers.require(with_kept(kept)); }, check}}});
  }
}
