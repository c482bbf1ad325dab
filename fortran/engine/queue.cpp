#include "queue.h"

#include <exception>
#include <map>
#include <mutex>

#include "device_scope.h"

namespace fcuda::engine {
namespace {

struct IdleQueues {
  std::mutex lock;
  std::multimap<int, Queue::Parts> by_device;
};

// Never destroyed: at exit, the CUDA runtime may already be gone.
IdleQueues& idle() {
  static auto* const all = new IdleQueues;
  return *all;
}

}  // namespace

Queue::Queue() : device_(current_device()) {
  const std::scoped_lock held(idle().lock);
  if (const auto node = idle().by_device.extract(device_)) {
    parts_ = node.mapped();
    return;
  }
  check(cudaStreamCreateWithFlags(&parts_.stream, cudaStreamNonBlocking));
  for (cudaEvent_t& event : parts_.events) check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
}

Queue::~Queue() {
  if (std::uncaught_exceptions() > 0) cudaStreamSynchronize(parts_.stream);
  const std::scoped_lock held(idle().lock);
  idle().by_device.emplace(device_, parts_);
}

void Queue::mark(std::size_t progress) {
  check(cudaEventRecord(parts_.events[marks_ % depth], parts_.stream));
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
