#include "context.h"

#include <optional>

namespace fcuda::engine {
namespace {

std::optional<Context> context_of_thread() {
  thread_local Context last;
  unsigned long long id = 0;
  if (driver().get_context_id(nullptr, &id) != CUDA_SUCCESS) return std::nullopt;
  if (last.handle == nullptr || id != last.id) {
    check(cudaGetDevice(&last.device));
    check(driver().get_context(&last.handle));
    last.id = id;
  }
  return last;
}

Context primary_context(int device) {
  Context primary{.device = device};
  check(driver().retain_primary(&primary.handle, device));
  check(driver().get_context_id(primary.handle, &primary.id));
  return primary;
}

}  // namespace

Context Context::current() {
  if (const auto own = context_of_thread()) return *own;
  check(cudaFree(nullptr));
  if (const auto made = context_of_thread()) return *made;
  throw Failure(Status::cuda_failure, "the thread has no CUDA context");
}

Context Context::of_device(int device) {
  const auto own = context_of_thread();
  return own && own->device == device ? *own : primary_context(device);
}

bool Context::is_alive() const {
  unsigned long long now = 0;
  return driver().get_context_id(handle, &now) == CUDA_SUCCESS && now == id;
}

ContextScope::ContextScope(const Context& context) {
  CUcontext before = nullptr;
  check(driver_.get_context(&before));
  pushed_ = before != context.handle;
  if (pushed_) check(driver_.push_context(context.handle));
}

ContextScope::~ContextScope() {
  CUcontext popped = nullptr;
  if (pushed_) driver_.pop_context(&popped);
}

void wait_for_all_devices() {
  const auto own = context_of_thread();
  if (own) check(cudaDeviceSynchronize());
  int devices = 0;
  check(cudaGetDeviceCount(&devices));
  for (int device = 0; device < devices; ++device) {
    unsigned flags = 0;
    int is_active = 0;
    check(driver().get_primary_state(device, &flags, &is_active));
    if (is_active == 0) continue;
    const Context primary = primary_context(device);
    if (own && own->id == primary.id) continue;
    const ContextScope scope(primary);
    check(cudaDeviceSynchronize());
  }
}

}  // namespace fcuda::engine
