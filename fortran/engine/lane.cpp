#include "lane.h"

#include <map>
#include <mutex>
#include <vector>

#include "device_scope.h"
#include "knob.h"

namespace fcuda::engine {
namespace {

constexpr std::size_t ring_bytes = std::size_t{32} << 20;
constexpr std::size_t most_pinned_bytes = std::size_t{128} << 20;

}  // namespace

struct Lane::Resources {
  bool may_pin = false;
  std::array<char*, 2> rings{};
  std::map<std::pair<int, Purpose>, Queue> queues;
};

namespace {

struct Lanes {
  std::mutex lock;
  std::vector<Lane::Resources*> idle;
  std::size_t made = 0;
};

// Never destroyed: at exit, the CUDA runtime may already be gone.
Lanes& lanes() {
  static auto* const all = new Lanes;
  return *all;
}

}  // namespace

Lane::Lane() {
  const std::scoped_lock held(lanes().lock);
  if (lanes().idle.empty()) {
    lanes().idle.reserve(++lanes().made);  // so that giving a lane back cannot fail
    resources_ = new Resources{lanes().made * 2 * ring_bytes <= most_pinned_bytes, {}, {}};
  } else {
    resources_ = lanes().idle.back();
    lanes().idle.pop_back();
  }
}

Lane::~Lane() {
  const std::scoped_lock held(lanes().lock);
  auto& idle = lanes().idle;
  idle.insert(resources_->may_pin ? idle.end() : idle.begin(), resources_);  // pinned lanes go out first
}

std::span<char> Lane::ring(Purpose purpose) {
  char*& ring = resources_->rings.at(purpose);
  if (ring == nullptr && resources_->may_pin) {
    void* pinned = nullptr;
    if (cudaHostAlloc(&pinned, ring_bytes, cudaHostAllocPortable) == cudaSuccess) {
      ring = static_cast<char*>(pinned);
    } else {
      cudaGetLastError();
      resources_->may_pin = false;
    }
  }
  if (ring == nullptr) ring = new char[ring_bytes];
  return {ring, static_cast<std::size_t>(knobs.ring)};
}

bool Lane::is_pinned() const { return resources_->may_pin; }

Queue& Lane::queue(Purpose purpose) {
  Queue& queue = resources_->queues[{current_device(), purpose}];
  if (queue.stream == nullptr) check(cudaStreamCreateWithFlags(&queue.stream, cudaStreamNonBlocking));
  if (queue.stream2 == nullptr) check(cudaStreamCreateWithFlags(&queue.stream2, cudaStreamNonBlocking));
  for (cudaEvent_t& event : queue.events) {
    if (event == nullptr) check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  }
  return queue;
}

void Lane::abandon_work() {
  for (const auto& [key, queue] : resources_->queues) {
    if (queue.stream != nullptr) cudaStreamSynchronize(queue.stream);
  }
}

}  // namespace fcuda::engine
