#include "transfer.h"

#include "failure.h"
#include "flow.h"

namespace fcuda::engine {
namespace {

// Up to here, asking what kind of memory it is would cost more than the answer can save.
constexpr std::size_t tiny_bytes = 4096;
// Up to here, one copy through a pocket beats both the driver's staging and the ring.
constexpr std::size_t pocket_upload_bytes = std::size_t{64} << 10;
constexpr std::size_t pocket_work_bytes = std::size_t{480} << 10;
constexpr std::size_t least_ring_download_bytes = std::size_t{48} << 10;
static_assert(pocket_work_bytes <= Staging::pocket_bytes);

bool is_pinned(const void* address) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, address));
  return attributes.type == cudaMemoryTypeHost;
}

void copy_and_wait(Direction direction, char* host, char* device, std::size_t bytes, cudaStream_t stream) {
  if (direction == Direction::download && stream == nullptr) {
    check(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));  // one call in place of two
    return;
  }
  queue_copy(direction, host, device, bytes, stream);
  check(cudaStreamSynchronize(stream));
}

void upload_through_pocket(const HostData& host, char* device, cudaStream_t stream) {
  // A section of a pinned array may have a download pending. A contiguous array that gets here is not pinned.
  if (!host.is_contiguous) check(cudaStreamSynchronize(stream));
  const Staging pocket(Staging::Kind::pocket);
  host.pack_for_gpu(pocket.data());
  copy_and_wait(Direction::upload, pocket.data(), device, host.bytes(), stream);
}

void download_in_one_piece(const HostData& host, char* device, cudaStream_t stream) {
  const auto through = [&](char* staged) {
    copy_and_wait(Direction::download, staged, device, host.bytes(), stream);
    host.exchange(Direction::download, 0, host.bytes(), staged, Stores::cached);
  };
  // The GPU writes slowly to memory that this core still caches, as it does a pocket. The ring moves on.
  if (host.bytes() >= least_ring_download_bytes) {
    if (Staging ring(Staging::Kind::ring); ring.is_pinned()) return through(ring.next(host.bytes()));
  }
  through(Staging(Staging::Kind::pocket).data());
}

// False if the driver's own staging does as well: for a contiguous array with one thread, or no pinned ring.
bool copy_through_ring(Direction direction, const HostData& host, char* device, cudaStream_t stream) {
  const std::size_t uploaded = direction == Direction::upload ? host.bytes() : 0;
  const Crew crew(threads_for(uploaded, host.bytes() - uploaded, host.work));
  if (host.is_contiguous && crew.threads() == 1) return false;
  Staging ring(Staging::Kind::ring);
  if (host.is_contiguous && !ring.is_pinned()) return false;

  check(cudaStreamSynchronize(stream));  // the engine's threads and streams know nothing of the user's
  Flow flow(direction, ring, crew, cut_for(host.bytes(), crew.threads()));
  flow.add(host, true, 0, host.bytes(), device);
  const auto advance = [&] {
    flow.advance(flow.size());
    return flow.is_done();
  };
  drive(crew, advance, [&] { return flow.copy_one(); });
  return true;
}

bool fits_pocket(Direction direction, const HostData& host) {
  if (host.is_contiguous && direction == Direction::upload) return host.bytes() <= pocket_upload_bytes;
  return host.work <= pocket_work_bytes;
}

}  // namespace

bool is_pinned_block(const HostData& host) {
  return host.is_contiguous && is_pinned(host.first) && is_pinned(host.first + host.bytes() - 1);
}

void transfer(Direction direction, const HostData& host, char* device, std::optional<cudaStream_t> stream) {
  if (host.bytes() == 0) return;
  cudaStream_t queue = stream.value_or(nullptr);
  if (stream && is_pinned_block(host)) {
    queue_copy(direction, host.first, device, host.bytes(), queue);
    return;
  }
  const bool goes_directly =
      host.is_contiguous && (host.bytes() <= tiny_bytes || (!stream && is_pinned(host.first)));
  if (!goes_directly && fits_pocket(direction, host)) {
    (direction == Direction::upload ? upload_through_pocket : download_in_one_piece)(host, device, queue);
  } else if (goes_directly || !copy_through_ring(direction, host, device, queue)) {
    copy_and_wait(direction, host.first, device, host.bytes(), queue);
  }
}

}  // namespace fcuda::engine
