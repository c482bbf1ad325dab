#include "standin/streams.h"

#include <algorithm>
#include <map>
#include <memory>
#include <random>
#include <set>
#include <utility>
#include <vector>

#include "standin/context.h"

namespace standin {

struct Operation;
using OperationPointer = std::shared_ptr<Operation>;

struct Operation {
  std::function<void()> work;
  std::vector<OperationPointer> waits_for;
  bool done = false;
};

}  // namespace standin

struct CUstream_st {
  int device = 0;
  bool blocking = true;  // ordered against the default stream
  standin::OperationPointer last;
};

struct CUevent_st {
  int device = 0;
  standin::OperationPointer recorded;
};

namespace standin {
namespace {

struct Queues {
  std::map<int, CUstream_st> default_streams;
  std::set<cudaStream_t> streams;
  std::set<cudaEvent_t> events;
};

// Never destroyed: a program's own destructors may still call the runtime.
Queues& queues() {
  static auto* const all = new Queues;
  return *all;
}

CUstream_st& default_stream(int device) {
  return queues().default_streams.try_emplace(device, CUstream_st{device, true, nullptr}).first->second;
}

CUstream_st* resolve(cudaStream_t stream) {
  if (stream == nullptr || stream == cudaStreamLegacy) return &default_stream(current_device());
  if (stream == cudaStreamPerThread) {
    thread_local std::map<int, cudaStream_t> of_device;
    cudaStream_t& own = of_device[current_device()];
    if (!queues().streams.contains(own))
      own = *queues().streams.insert(new CUstream_st{current_device(), true, nullptr}).first;
    return own;
  }
  return queues().streams.contains(stream) ? stream : nullptr;
}

bool is_pending(const OperationPointer& operation) { return operation && !operation->done; }

void finish(const OperationPointer& goal) {
  std::vector<OperationPointer> stack{goal};
  while (!stack.empty()) {
    const OperationPointer operation = stack.back();
    if (is_pending(operation) && !operation->waits_for.empty()) {
      stack.push_back(std::move(operation->waits_for.back()));
      operation->waits_for.pop_back();
      continue;
    }
    stack.pop_back();
    if (!is_pending(operation)) continue;
    if (operation->work) std::exchange(operation->work, nullptr)();
    operation->done = true;
  }
}

OperationPointer append(CUstream_st& stream, std::function<void()> work,
                        const OperationPointer& also = nullptr) {
  std::vector<OperationPointer> earlier{also, stream.last};
  CUstream_st& legacy = default_stream(stream.device);
  if (&stream == &legacy) {
    for (const auto* other : queues().streams) {
      if (other->blocking && other->device == stream.device) earlier.push_back(other->last);
    }
  } else if (stream.blocking) {
    earlier.push_back(legacy.last);
  }
  std::erase_if(earlier, [](const auto& operation) { return !is_pending(operation); });
  return stream.last = std::make_shared<Operation>(Operation{std::move(work), std::move(earlier)});
}

// Says "not ready" a few times, as a busy GPU would, and then lets the work happen so that polling ends.
// The number varies, so that streams overtake each other.
cudaError_t poll(const OperationPointer& operation) {
  static std::minstd_rand draws(1);
  if (!is_pending(operation)) return cudaSuccess;
  if (draws() % 6 == 0) finish(operation);
  return cudaErrorNotReady;
}

cudaError_t with_stream(cudaStream_t stream, const std::function<cudaError_t(CUstream_st&)>& body) {
  CUstream_st* resolved = resolve(stream);
  return resolved != nullptr ? body(*resolved) : cudaErrorInvalidResourceHandle;
}

cudaError_t event_call(cudaEvent_t event, const std::function<cudaError_t()>& body) {
  return runtime_call(
      [&] { return queues().events.contains(event) ? body() : cudaErrorInvalidResourceHandle; });
}

}  // namespace

cudaError_t enqueue(cudaStream_t stream, std::function<void()> work) {
  return with_stream(stream, [&](CUstream_st& queue) {
    append(queue, std::move(work));
    return cudaSuccess;
  });
}

cudaError_t finish_stream(cudaStream_t stream) {
  return with_stream(stream, [&](CUstream_st& queue) {
    finish(&queue == &default_stream(queue.device) ? append(queue, nullptr) : queue.last);
    return cudaSuccess;
  });
}

void finish_device(int device) {
  for (const auto* stream : queues().streams) {
    if (stream->device == device) finish(stream->last);
  }
  finish(default_stream(device).last);
}

void finish_all_devices() {
  for (const auto* stream : queues().streams) finish(stream->last);
  for (const auto& [device, stream] : queues().default_streams) finish(stream.last);
}

// They are never deleted, so that a new one cannot be taken for them.
void destroy_streams_and_events(int device) {
  finish_device(device);
  std::erase_if(queues().streams, [&](cudaStream_t stream) { return stream->device == device; });
  std::erase_if(queues().events, [&](cudaEvent_t event) { return event->device == device; });
}

bool is_on_current_device(cudaStream_t stream) {
  const CUstream_st* resolved = resolve(stream);
  return resolved != nullptr && resolved->device == current_device();
}

}  // namespace standin

using namespace standin;

cudaError_t cudaDeviceSynchronize() {
  return runtime_call([] {
    finish_device(current_device());
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return runtime_call([&] {
    *stream = new CUstream_st{current_device(), (flags & cudaStreamNonBlocking) == 0, nullptr};
    queues().streams.insert(*stream);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, 0); }

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return runtime_call([&] {
    if (queues().streams.erase(stream) == 0) return cudaErrorInvalidResourceHandle;
    finish(stream->last);
    delete stream;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return runtime_call([&] { return finish_stream(stream); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return runtime_call(
      [&] { return with_stream(stream, [](CUstream_st& queue) { return poll(queue.last); }); });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t /*stream*/, cudaStreamCaptureStatus* status) {
  *status = cudaStreamCaptureStatusNone;
  return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, void (*function)(void*), void* data) {
  return runtime_call([&] { return enqueue(stream, [=] { function(data); }); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return event_call(event, [&] {
    return with_stream(stream, [&](CUstream_st& queue) {
      append(queue, nullptr, event->recorded);
      return cudaSuccess;
    });
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return runtime_call([&] {
    *event = new CUevent_st{current_device(), nullptr};
    queues().events.insert(*event);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned /*flags*/) {
  return cudaEventCreate(event);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return event_call(event, [&] {
    queues().events.erase(event);
    delete event;
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return event_call(event, [&] {
    return with_stream(stream, [&](CUstream_st& queue) {
      if (queue.device != event->device) return cudaErrorInvalidResourceHandle;
      // As on a GPU, the event follows the default stream's work without making its own stream wait for that.
      const OperationPointer last = queue.last;
      event->recorded = append(queue, nullptr);
      if (&queue != &default_stream(queue.device)) queue.last = last;
      return cudaSuccess;
    });
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return event_call(event, [&] {
    finish(event->recorded);
    return cudaSuccess;
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return event_call(event, [&] { return poll(event->recorded); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  const cudaError_t started = event_call(start, [] { return cudaSuccess; });
  return started != cudaSuccess ? started : event_call(end, [&] {
    *milliseconds = 0;
    if (!start->recorded || !end->recorded) return cudaErrorInvalidResourceHandle;
    return is_pending(start->recorded) || is_pending(end->recorded) ? cudaErrorNotReady : cudaSuccess;
  });
}
