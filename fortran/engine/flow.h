#pragma once

#include <atomic>
#include <cstddef>
#include <vector>

#include "crew.h"
#include "host_data.h"
#include "queue.h"
#include "staging.h"

namespace fcuda::engine {

// How a transfer is cut up. Threads copy pieces; the GPU moves batches of neighbouring pieces.
struct Cut {
  std::size_t piece_bytes;
  std::size_t batch_bytes;
};

// How many threads so much copying can keep busy.
std::size_t threads_for(const Tuning& tuning, std::size_t uploaded_bytes, std::size_t downloaded_bytes,
                        std::size_t work);
Cut cut_for(std::size_t bytes, std::size_t threads);

// Bytes on their way in one direction, through a ring of staging memory. The pieces take its slots in turn.
// An upload's piece is copied and then moved; a download's is moved and then copied.
class Flow {
 public:
  Flow(Direction direction, Staging& ring, const Crew& crew, Cut cut, const Tuning& tuning);

  // Appends a range of `host`. The GPU reaches contiguous pinned memory itself, so that is not staged.
  void add(const HostData& host, bool is_staged, std::size_t offset, std::size_t bytes, char* device);

  // For the caller's thread: notes what has finished, and lets the GPU start on pieces below `limit`.
  void advance(std::size_t limit);
  // For any thread: copies one piece, if one is ready.
  bool copy_one();

  [[nodiscard]] std::size_t size() const { return pieces_.size(); }
  // The pieces that the GPU has finished with.
  [[nodiscard]] std::size_t moved() const { return queue_.reached(); }
  [[nodiscard]] bool is_done() const { return moved() == size() && copied_ == size(); }
  [[nodiscard]] bool goes_through_shared_cache() const { return through_shared_cache_; }

 private:
  struct Piece {
    const HostData* host;  // null if not staged
    std::size_t offset;
    std::size_t bytes;
    char* pinned;
    char* device;
  };
  struct Slot {
    std::atomic<std::size_t> copied_up_to = 0;
  };

  void copy(const Piece& piece) const;
  void submit_batches(std::size_t ready, std::size_t limit);

  Direction direction_;
  Staging& ring_;
  const Crew& crew_;
  Cut cut_;
  const Tuning& tuning_;
  std::vector<Slot> slots_;
  std::size_t first_slot_;
  std::vector<Piece> pieces_;
  std::size_t bytes_ = 0;
  bool through_shared_cache_ = false;

  alignas(64) std::atomic<std::size_t> claimed_ = 0;
  alignas(64) std::atomic<std::size_t> claimable_ = 0;

  alignas(64) std::size_t copied_ = 0;
  std::size_t submitted_ = 0;
  Queue queue_;
};

void queue_copy(Direction direction, char* host, char* device, std::size_t bytes, cudaStream_t stream);

}  // namespace fcuda::engine
