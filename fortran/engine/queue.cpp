#include "queue.h"

#include <exception>
#include <map>
#include <mutex>

#include "context.h"
#include "failure.h"

namespace fcuda::engine {
namespace {

struct IdleQueues {
  std::mutex lock;
  std::multimap<Queue::Shelf, Queue::Parts> parts;
};

// Never destroyed: at exit, the CUDA runtime may already be gone.
IdleQueues& idle() {
  static auto* const all = new IdleQueues;
  return *all;
}

}  // namespace

Queue::Queue(bool is_blocking) : shelf_(Context::current().id, is_blocking) {
  const std::scoped_lock held(idle().lock);
  if (const auto node = idle().parts.extract(shelf_)) {
    parts_ = node.mapped();
  } else {
    check(cudaStreamCreateWithFlags(&parts_.stream, is_blocking ? 0 : cudaStreamNonBlocking));
    for (cudaEvent_t& event : parts_.events) check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  }
  stream_ = parts_.stream;
}

Queue::~Queue() {
  if (std::uncaught_exceptions() > 0) wait_through_event(stream_);
  const std::scoped_lock held(idle().lock);
  idle().parts.emplace(shelf_, parts_);
}

cudaError_t Queue::wait_through_event(cudaStream_t stream) const {
  const cudaError_t recorded = cudaEventRecord(parts_.events.front(), stream);
  return recorded != cudaSuccess ? recorded : cudaEventSynchronize(parts_.events.front());
}

void Queue::wait_for_earlier_work(cudaStream_t stream) {
  check(stream == nullptr ? cudaStreamSynchronize(stream) : Queue().wait_through_event(stream));
}

void Queue::mark(std::size_t progress) {
  check(cudaEventRecord(parts_.events[marks_ % depth], stream_));
  progress_[marks_++ % depth] = progress;
}

void Queue::poll() {
  while (pending() > 0) {
    const cudaError_t state = cudaEventQuery(parts_.events[passed_ % depth]);
    if (state == cudaErrorNotReady) break;
    check(state);
    reached_ = progress_[passed_++ % depth];
  }
}

}  // namespace fcuda::engine
