#include "team_copy.h"

#include <algorithm>
#include <vector>

#include "failure.h"
#include "flow.h"

namespace fcuda::engine {
namespace {

constexpr std::size_t line_bytes = 64;

// At least two, since a row may not be wider than the distance between parts.
std::size_t rounds_for(std::size_t bytes, const Tuning& tuning) {
  return std::max<std::size_t>(
      bytes / std::clamp(bytes / 6, tuning.team_round_bytes, 4 * tuning.team_round_bytes), 2);
}

std::size_t row_for(std::size_t bytes, std::size_t rounds) {
  return (bytes / rounds / line_bytes + 1) * line_bytes;
}

bool team_suits_shared_cache(std::size_t bytes, std::size_t threads, const Tuning& tuning) {
  constexpr std::size_t fits_any = 20 * MiB;
  return can_demote() && threads >= tuning.least_threads_for_shared_cache &&
         (bytes <= fits_any || tuning.has_large_shared_cache);
}

class TeamCopy {
 public:
  TeamCopy(Direction direction, const HostData& host, char* device, cudaStream_t stream, std::size_t parts,
           Staging& ring, const Tuning& tuning)
      : direction_(direction),
        host_(host),
        device_(device),
        demotes_(uploading_ && team_suits_shared_cache(host.bytes(), parts, tuning)),
        copied_(parts),
        part_bytes_(host.bytes() / parts / line_bytes * line_bytes),
        covered_bytes_(host.bytes() - (parts - 1) * part_bytes_),
        row_bytes_(row_for(covered_bytes_, rounds_for(host.bytes(), tuning))),
        rounds_((covered_bytes_ + row_bytes_ - 1) / row_bytes_),
        slots_(std::min(rounds_, Staging::ring_bytes / round_bytes())),
        staged_(ring.next(slots_ * round_bytes())),
        queue_(stream) {}

  void run(const Crew& crew) {
    // The team has nothing to do while a download waits for a kernel.
    for (unsigned turn = 0; !uploading_ && moved_ == 0; relax(++turn)) advance();
    crew.on_each_thread([&](std::size_t thread, std::size_t threads) {
      try {
        work(thread, threads);
      } catch (...) {
        has_failed_ = true;
        throw;
      }
    });
  }

 private:
  struct alignas(128) Rounds {
    std::atomic<std::size_t> count = 0;
  };

  [[nodiscard]] std::size_t round_bytes() const { return row_bytes_ * copied_.size(); }
  [[nodiscard]] char* slot_of(std::size_t round) const { return staged_ + round % slots_ * round_bytes(); }
  [[nodiscard]] std::size_t width_of(std::size_t round) const {
    return std::min(row_bytes_, covered_bytes_ - round * row_bytes_);
  }

  // Thread 0 is the caller's, and alone talks to CUDA.
  void work(std::size_t thread, std::size_t threads) {
    for (std::size_t round = 0; round < rounds_ && thread < copied_.size(); ++round) {
      for (unsigned turn = 0;; relax(++turn)) {
        if (thread == 0) advance();
        if (has_failed_) return;
        if (round < moved_ + (uploading_ ? slots_ : 0)) break;
      }
      for (std::size_t part = thread; part < copied_.size(); part += threads) copy(part, round);
    }
    for (unsigned turn = 0; thread == 0 && moved_ < rounds_; relax(++turn)) advance();
  }

  void copy(std::size_t part, std::size_t round) {
    char* const row = slot_of(round) + part * row_bytes_;
    const std::size_t start = round * row_bytes_;
    const std::size_t own_end = uploading_ || part + 1 == copied_.size() ? covered_bytes_ : part_bytes_;
    const std::size_t count = std::min(row_bytes_, own_end - std::min(own_end, start));
    host_.exchange(direction_, part * part_bytes_ + start, count, row,
                   uploading_ && !demotes_ ? Stores::streaming : Stores::cached);
    if (demotes_) demote(row, count);
    finish_stores();
    copied_[part].count.store(round + 1, std::memory_order_release);
  }

  void advance() {
    std::size_t copied = rounds_;
    for (const Rounds& part : copied_) copied = std::min(copied, part.count.load(std::memory_order_acquire));
    const std::size_t ready = uploading_ ? copied : std::min(rounds_, copied + slots_);
    // Two at a time, since the caller has its own part to copy.
    for (int i = 0; i < 2 && submitted_ < ready && queue_.pending() < Queue::depth; ++i) submit();
    queue_.poll();
    // Written only on a change, since every thread reads it.
    if (queue_.reached() != moved_) moved_ = queue_.reached();
  }

  void submit() {
    char* const on_device = device_ + submitted_ * row_bytes_;
    const std::size_t width = width_of(submitted_);
    check(uploading_ ? cudaMemcpy2DAsync(on_device, part_bytes_, slot_of(submitted_), row_bytes_, width,
                                         copied_.size(), cudaMemcpyHostToDevice, queue_.stream())
                     : cudaMemcpy2DAsync(slot_of(submitted_), row_bytes_, on_device, part_bytes_, width,
                                         copied_.size(), cudaMemcpyDeviceToHost, queue_.stream()));
    queue_.mark(++submitted_);
  }

  Direction direction_;
  bool uploading_ = direction_ == Direction::upload;
  const HostData& host_;
  char* device_;
  bool demotes_;
  std::vector<Rounds> copied_;  // of each part
  std::size_t part_bytes_;
  // The last part is a little longer. All cover as much, into the next one's start: a short copy for the rest
  // would have to wait its turn on a GPU that processes share.
  std::size_t covered_bytes_;
  std::size_t row_bytes_;
  std::size_t rounds_;
  std::size_t slots_;
  char* staged_;

  alignas(128) std::atomic<std::size_t> moved_ = 0;  // the rounds that the GPU has finished with
  std::atomic<bool> has_failed_ = false;

  alignas(128) std::size_t submitted_ = 0;
  Queue queue_;
};

}  // namespace

void copy_with_team(Direction direction, const HostData& host, char* device, cudaStream_t stream,
                    const Crew& crew, Staging& ring, const Tuning& tuning) {
  TeamCopy(direction, host, device, stream, crew.team_size(), ring, tuning).run(crew);
}

}  // namespace fcuda::engine
