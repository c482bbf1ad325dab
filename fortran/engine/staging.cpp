#include "staging.h"

#include <mutex>
#include <vector>

#include "failure.h"
#include "pinned.h"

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
    try {
      block_.data = Pinned(shelf.bytes).data;
      --shelf.unmade;
      return;
    } catch (const Failure&) {
      cudaGetLastError();
    }
  }
  pinned_ = false;
  block_.data = new char[shelf.bytes];
}

char* Staging::next(std::size_t bytes) {
  constexpr std::size_t page = 4096;
  std::size_t start = (block_.position + page - 1) / page * page;
  if (start + bytes > ring_bytes) start = 0;
  block_.position = start + bytes;
  return block_.data + start;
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
