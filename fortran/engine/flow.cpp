#include "flow.h"

#include <algorithm>
#include <bit>

#include "failure.h"

// The sizes and counts here were chosen by measurement; docs/module-speed.md says what each guards against.
namespace fcuda::engine {
namespace {

constexpr std::size_t least_batch_bytes = 256 * KiB;

// Streaming stores load the memory that the link reads from, and so slow the link. Copying through the shared
// cache does not, but it needs more threads.
bool suits_shared_cache(const Tuning& tuning, std::size_t uploaded_bytes) {
  return tuning.has_large_shared_cache && uploaded_bytes >= tuning.long_upload_bytes;
}

}  // namespace

std::size_t threads_for(const Tuning& tuning, std::size_t uploaded_bytes, std::size_t downloaded_bytes,
                        std::size_t work) {
  if (work < tuning.least_shared_work) return 1;
  const bool has_more_to_do = work > (uploaded_bytes + downloaded_bytes) * 5 / 4 ||
                              (uploaded_bytes > 0 && downloaded_bytes > 0) ||
                              suits_shared_cache(tuning, uploaded_bytes);
  const std::size_t filling_the_link = uploaded_bytes >= tuning.long_upload_bytes
                                           ? tuning.threads_filling_long_upload
                                           : tuning.threads_filling_link;
  return std::min<std::size_t>(work / (64 * KiB), has_more_to_do ? tuning.most_threads : filling_the_link);
}

Cut cut_for(std::size_t bytes, std::size_t threads) {
  return {std::clamp(std::bit_floor(bytes / threads / 8), 16 * KiB, 128 * KiB),
          std::clamp(bytes / 4, least_batch_bytes, 4 * MiB)};
}

// It starts where the ring's last transfer ended. The GPU writes slowly to memory that a core still caches.
Flow::Flow(Direction direction, Staging& ring, const Crew& crew, Cut cut, const Tuning& tuning)
    : direction_(direction),
      ring_(ring),
      crew_(crew),
      cut_(cut),
      tuning_(tuning),
      slots_(Staging::ring_bytes / cut.piece_bytes),
      first_slot_((ring.position() + cut.piece_bytes - 1) / cut.piece_bytes) {}

void Flow::add(const HostData& host, bool is_staged, std::size_t offset, std::size_t bytes, char* device) {
  bytes_ += bytes;
  through_shared_cache_ = direction_ == Direction::upload &&
                          crew_.threads() >= tuning_.least_threads_for_shared_cache &&
                          suits_shared_cache(tuning_, bytes_);
  for (std::size_t done = 0; done < bytes; done += cut_.piece_bytes) {
    const std::size_t position = (first_slot_ + pieces_.size()) % slots_.size() * cut_.piece_bytes;
    ring_.position() = position + cut_.piece_bytes;
    pieces_.push_back({is_staged ? &host : nullptr, offset + done, std::min(cut_.piece_bytes, bytes - done),
                       is_staged ? ring_.data() + position : host.first + offset + done, device + done});
  }
}

void Flow::copy(const Piece& piece) const {
  const bool uploading = direction_ == Direction::upload;
  piece.host->exchange(direction_, piece.offset, piece.bytes, piece.pinned,
                       through_shared_cache_ ? Stores::cached : Stores::streaming);
  // Short runs are never streamed, so they too are left in this core's cache.
  if (through_shared_cache_ || (uploading && piece.host->has_short_runs && can_demote()))
    demote(piece.pinned, piece.bytes);
  finish_stores();
}

bool Flow::copy_one() {
  std::size_t index = claimed_.load(std::memory_order_relaxed);
  std::size_t claimable = 0;
  do {
    claimable = claimable_.load(std::memory_order_acquire);
    if (index >= claimable) return false;
  } while (!claimed_.compare_exchange_weak(index, index + 1, std::memory_order_relaxed));
  if (pieces_[index].host != nullptr) {
    if (index + 1 < claimable) crew_.wake_some();
    copy(pieces_[index]);
  }
  slots_[index % slots_.size()].copied_up_to.store(index + 1, std::memory_order_release);
  return true;
}

void Flow::advance(std::size_t limit) {
  queue_.poll();
  while (slots_[copied_ % slots_.size()].copied_up_to.load(std::memory_order_acquire) == copied_ + 1)
    ++copied_;

  const bool uploading = direction_ == Direction::upload;
  const std::size_t claimable = uploading ? std::min(size(), moved() + slots_.size()) : moved();
  // Written only on a change, since every helper reads it.
  if (claimable != claimable_.load(std::memory_order_relaxed))
    claimable_.store(claimable, std::memory_order_release);
  submit_batches(std::min(limit, uploading ? copied_ : copied_ + slots_.size()), limit);
}

void Flow::submit_batches(std::size_t ready, std::size_t limit) {
  while (submitted_ < ready && queue_.pending() < Queue::depth) {
    const Piece& first = pieces_[submitted_];
    std::size_t end = submitted_ + 1;
    std::size_t bytes = first.bytes;
    while (end < ready && bytes < cut_.batch_bytes && pieces_[end].host == first.host &&
           pieces_[end].pinned == first.pinned + bytes && pieces_[end].device == first.device + bytes) {
      bytes += pieces_[end++].bytes;
    }
    // Each batch costs the link a few microseconds, so a short one waits while the link has other work.
    const bool could_grow = end == ready && end < limit && bytes < cut_.batch_bytes;
    if (could_grow && (queue_.pending() >= 2 || bytes < least_batch_bytes)) return;

    queue_copy(direction_, first.pinned, first.device, bytes, queue_.stream());
    submitted_ = end;
    queue_.mark(end);
    // A download's first pieces can be copied out while later batches are still being queued.
    if (direction_ == Direction::download && queue_.pending() >= 3) return;
  }
}

void queue_copy(Direction direction, char* host, char* device, std::size_t bytes, cudaStream_t stream) {
  check(direction == Direction::upload
            ? cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, stream)
            : cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, stream));
}

}  // namespace fcuda::engine
