#include "flow.h"

#include <algorithm>
#include <bit>

#include "failure.h"
#include "knob.h"

namespace fcuda::engine {

std::size_t threads_for(std::size_t bytes, std::size_t scattered_runs) {
  constexpr std::size_t bytes_like_a_miss = 128;
  const std::size_t missed = scattered_runs * bytes_like_a_miss;
  return std::clamp<std::size_t>((bytes + missed) / knobs.per_thread, 1, missed > bytes ? knobs.max_threads : knobs.threads);
}

Cut cut_for(std::size_t bytes, std::size_t threads) {
  const std::size_t piece = std::clamp<std::size_t>(std::bit_floor(bytes / threads / 4), knobs.min_piece, knobs.piece);
  return {piece, std::clamp<std::size_t>(bytes / knobs.batch_div, knobs.min_batch, knobs.batch)};
}

Flow::Flow(Direction direction, Lane& lane, const Crew& crew, Cut cut)
    : direction_(direction),
      lane_(lane),
      crew_(crew),
      cut_(cut),
      queue_(lane.queue(direction == Direction::upload ? Lane::uploads : Lane::downloads)),
      ring_(lane.ring(direction == Direction::upload ? Lane::uploads : Lane::downloads)),
      slots_(ring_.size() / cut.piece_bytes) {
  stores_ = (direction == Direction::upload ? knobs.nt_up : knobs.nt_down) ? Stores::streaming : Stores::cached;
}

void Flow::add(const HostData& host, bool is_staged, std::size_t offset, std::size_t bytes, char* device) {
  for (std::size_t done = 0; done < bytes; done += cut_.piece_bytes) {
    char* slot = ring_.data() + pieces_.size() % slots_.size() * cut_.piece_bytes;
    pieces_.push_back({is_staged ? &host : nullptr, offset + done, std::min(cut_.piece_bytes, bytes - done),
                       is_staged ? slot : host.first + offset + done, device + done});
  }
}

bool Flow::copy_one() {
  std::size_t index = claimed_.load(std::memory_order_relaxed);
  std::size_t claimable = 0;
  do {
    claimable = claimable_.load(std::memory_order_acquire);
    if (index >= claimable) return false;
  } while (!claimed_.compare_exchange_weak(index, index + 1, std::memory_order_relaxed));
  if (const Piece& piece = pieces_[index]; piece.host != nullptr) {
    if (index + 1 < claimable) crew_.wake_some();
    piece.host->exchange(direction_, piece.offset, piece.bytes, piece.pinned, stores_);
    finish_stores();
  }
  slots_[index % slots_.size()].copied_up_to.store(index + 1, std::memory_order_release);
  return true;
}

void Flow::advance(std::size_t limit) {
  while (batches_moved_ < batches_submitted_ &&
         is_finished(cudaEventQuery(queue_.events[batches_moved_ % Queue::depth]))) {
    moved_ = batch_ends_[batches_moved_++ % Queue::depth];
  }
  while (slots_[copied_ % slots_.size()].copied_up_to.load(std::memory_order_acquire) == copied_ + 1) ++copied_;

  const bool uploading = direction_ == Direction::upload;
  const std::size_t claimable = uploading ? std::min(size(), moved_ + slots_.size()) : moved_;
  if (claimable != claimable_.load(std::memory_order_relaxed)) claimable_.store(claimable, std::memory_order_release);
  submit_batches(std::min(limit, uploading ? copied_ : copied_ + slots_.size()), limit);
}

void Flow::submit_batches(std::size_t ready, std::size_t limit) {
  while (submitted_ < ready && batches_submitted_ - batches_moved_ < Queue::depth) {
    const Piece& first = pieces_[submitted_];
    std::size_t end = submitted_ + 1;
    std::size_t bytes = first.bytes;
    while (end < ready && bytes < cut_.batch_bytes && pieces_[end].host == first.host &&
           pieces_[end].pinned == first.pinned + bytes && pieces_[end].device == first.device + bytes) {
      bytes += pieces_[end++].bytes;
    }
    // Each batch costs the link a few microseconds, so a short one waits while the link has other work.
    const bool could_grow = end == ready && end < limit && bytes < cut_.batch_bytes;
    if (could_grow && (batches_submitted_ - batches_moved_ >= (size_t)knobs.eager || bytes < (size_t)knobs.min_batch)) return;

    cudaStream_t stream = knobs.streams == 2 && batches_submitted_ % 2 ? queue_.stream2 : queue_.stream;
    check(direction_ == Direction::upload
              ? cudaMemcpyAsync(first.device, first.pinned, bytes, cudaMemcpyHostToDevice, stream)
              : cudaMemcpyAsync(first.pinned, first.device, bytes, cudaMemcpyDeviceToHost, stream));
    check(cudaEventRecord(queue_.events[batches_submitted_ % Queue::depth], stream));
    submitted_ = batch_ends_[batches_submitted_++ % Queue::depth] = end;
    // A download's first pieces can be copied out while later batches are still being queued.
    if (direction_ == Direction::download && batches_submitted_ - batches_moved_ >= 3) return;
  }
}

void drive(Lane& lane, const Crew& crew, const std::function<bool()>& advance, const std::function<bool()>& copy_one) {
  const Crew::Shift shift(crew, copy_one);
  try {
    for (unsigned turn = 0; !advance(); ++turn) {
      if (!knobs.caller_copies && crew.threads() > 4) { crew.wake_some(); relax(turn); continue; }
      if (!copy_one()) relax(turn);
    }
  } catch (...) {
    lane.abandon_work();
    throw;
  }
}

}  // namespace fcuda::engine
