#include "pool.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "device_scope.h"

namespace fcuda::engine {
namespace {

constexpr std::size_t granule = 512;
// What is kept is lost to the program's own cudaMalloc, so it is bounded.
constexpr std::size_t kept_share_of_device = 8;

struct DevicePool {
  std::multimap<std::size_t, void*> kept;
  std::size_t kept_bytes = 0;
  std::size_t most_kept_bytes = 0;

  void release_down_to(std::size_t bytes) {
    while (kept_bytes > bytes) {
      const auto largest = std::prev(kept.end());
      cudaFree(largest->second);
      kept_bytes -= largest->first;
      kept.erase(largest);
    }
  }
};

struct Pools {
  std::mutex lock;
  std::map<int, DevicePool> by_device;
};

// Never destroyed: at exit, the CUDA runtime may already be gone.
Pools& pools() {
  static auto* const all = new Pools;
  return *all;
}

}  // namespace

PoolBlock::PoolBlock(std::size_t bytes)
    : device_(current_device()), bytes_((std::max<std::size_t>(bytes, 1) + granule - 1) / granule * granule) {
  const std::scoped_lock held(pools().lock);
  DevicePool& pool = pools().by_device[device_];
  if (const auto fit = pool.kept.lower_bound(bytes_);
      fit != pool.kept.end() && fit->first <= bytes_ + bytes_ / 4) {
    bytes_ = fit->first;
    address_ = static_cast<char*>(fit->second);
    pool.kept_bytes -= bytes_;
    pool.kept.erase(fit);
    return;
  }
  if (pool.most_kept_bytes == 0) {
    std::size_t available = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&available, &total));
    pool.most_kept_bytes = total / kept_share_of_device;
  }
  void* address = nullptr;
  if (cudaMalloc(&address, bytes_) != cudaSuccess) {
    cudaGetLastError();
    pool.release_down_to(0);
    check(cudaMalloc(&address, bytes_));
  }
  address_ = static_cast<char*>(address);
}

PoolBlock::~PoolBlock() {
  const std::scoped_lock held(pools().lock);
  DevicePool& pool = pools().by_device[device_];
  pool.kept.emplace(bytes_, address_);
  pool.kept_bytes += bytes_;
  pool.release_down_to(pool.most_kept_bytes);
}

void trim_pool() {
  const std::scoped_lock held(pools().lock);
  for (auto& [device, pool] : pools().by_device) pool.release_down_to(0);
}

}  // namespace fcuda::engine
