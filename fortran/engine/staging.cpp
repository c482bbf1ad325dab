#include "staging.h"

#include <cuda_runtime_api.h>
#include <sys/mman.h>

#include <cstdlib>
#include <mutex>
#include <vector>

namespace fcuda::engine {
namespace {

constexpr std::size_t most_pockets = 16;
constexpr std::size_t most_rings = 4;
static_assert(most_pockets * Staging::pocket_bytes + most_rings * Staging::ring_bytes <= std::size_t{128}
                                                                                             << 20);

struct Shelf {
  Shelf(std::size_t block_bytes, std::size_t most_blocks) : bytes(block_bytes), unmade(most_blocks) {
    idle.reserve(most_blocks);  // so that giving a block back cannot fail
  }

  std::size_t bytes;
  std::size_t unmade;
  std::vector<Staging::Block> idle;
  std::mutex lock;
};

// Never destroyed: at exit, the CUDA runtime may already be gone.
Shelf& shelf_of(Staging::Kind kind) {
  static auto* const pockets = new Shelf(Staging::pocket_bytes, most_pockets);
  static auto* const rings = new Shelf(Staging::ring_bytes, most_rings);
  return kind == Staging::Kind::pocket ? *pockets : *rings;
}

// From cudaHostAlloc, which a kernel can reach at the same address.
char* pin_pocket() {
  void* address = nullptr;
  const cudaError_t status = cudaHostAlloc(&address, Staging::pocket_bytes, cudaHostAllocPortable);
  return status == cudaSuccess ? static_cast<char*>(address) : nullptr;
}

// In huge pages where the kernel gives them: they pin in half the time, and uploads run faster.
char* pin_ring() {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  void* address = std::aligned_alloc(huge_page, Staging::ring_bytes);
  if (address == nullptr) return nullptr;
  madvise(address, Staging::ring_bytes, MADV_HUGEPAGE);
  if (cudaHostRegister(address, Staging::ring_bytes, cudaHostRegisterPortable) != cudaSuccess) {
    std::free(address);
    return nullptr;
  }
  madvise(address, Staging::ring_bytes, MADV_DONTFORK);  // after a fork, a write must not move the pages
  return static_cast<char*>(address);
}

}  // namespace

Staging::Staging(Kind kind) : kind_(kind) {
  Shelf& shelf = shelf_of(kind);
  const std::scoped_lock held(shelf.lock);
  if (!shelf.idle.empty()) {
    block_ = shelf.idle.back();
    shelf.idle.pop_back();
    return;
  }
  if (shelf.unmade > 0) {
    block_.data = kind == Kind::pocket ? pin_pocket() : pin_ring();
    if (block_.data != nullptr) {
      --shelf.unmade;
      return;
    }
    cudaGetLastError();
  }
  pinned_ = false;
  block_.data = new char[shelf.bytes];
}

Staging::~Staging() {
  if (!pinned_) {
    delete[] block_.data;
    return;
  }
  Shelf& shelf = shelf_of(kind_);
  const std::scoped_lock held(shelf.lock);
  shelf.idle.push_back(block_);
}

}  // namespace fcuda::engine
