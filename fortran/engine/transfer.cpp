#include "transfer.h"

#include "failure.h"
#include "flow.h"
#include "knob.h"

namespace fcuda::engine {
namespace {

bool is_pinned(const void* address) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, address));
  return attributes.type == cudaMemoryTypeHost;
}

void copy_directly(Direction direction, const HostData& host, char* device, cudaStream_t stream, bool waits) {
  check(direction == Direction::upload
            ? cudaMemcpyAsync(device, host.first, host.bytes(), cudaMemcpyDefault, stream)
            : cudaMemcpyAsync(host.first, device, host.bytes(), cudaMemcpyDefault, stream));
  if (waits) check(cudaStreamSynchronize(stream));
}

void copy_through_staging(Direction direction, const HostData& host, char* device, cudaStream_t stream) {
  // The copies run in the engine's own streams and threads, which know nothing of the user's.
  check(cudaStreamSynchronize(stream));
  Lane lane;
  const Crew crew(threads_for(host.bytes(), host.scattered_runs));
  Flow flow(direction, lane, crew, cut_for(host.bytes(), crew.threads()));
  flow.add(host, true, 0, host.bytes(), device);
  const auto advance = [&] {
    flow.advance(flow.size());
    return flow.is_done();
  };
  drive(lane, crew, advance, [&] { return flow.copy_one(); });
}

}  // namespace

bool is_pinned_block(const HostData& host) {
  return host.is_contiguous && is_pinned(host.first) && is_pinned(host.first + host.bytes() - 1);
}

void transfer(Direction direction, const HostData& host, char* device, std::optional<cudaStream_t> stream) {
  if (host.bytes() == 0) return;
  const bool is_small = host.is_contiguous && host.bytes() <= (size_t)knobs.direct;
  // A small copy with no stream goes the same way whatever its memory, so it is spared the question.
  const bool pinned = !(is_small && !stream) && is_pinned_block(host);
  if (pinned || is_small) {
    copy_directly(direction, host, device, stream.value_or(nullptr), !(pinned && stream));
  } else {
    copy_through_staging(direction, host, device, stream.value_or(nullptr));
  }
}

}  // namespace fcuda::engine
