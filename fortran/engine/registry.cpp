#include "registry.h"

#include <pthread.h>

#include <mutex>
#include <unordered_map>
#include <utility>

namespace fcuda::engine {
namespace {

struct Name {
  std::shared_ptr<std::shared_ptr<Resource>> shared;  // emptied for all names at once by a free
  const Handle* home;                                 // the handle that it was given to
};

struct Registry {
  std::mutex lock;
  std::unordered_map<Handle, Name> names;
  Handle last = 0x4663'7564'0000'0000;  // so that no small number in an undefined handle is a name
};

// Never destroyed: at exit, the CUDA runtime may already be gone.
Registry& registry() {
  static auto* const all = new Registry;
  return *all;
}

bool is_on_own_stack(const void* address) {
  thread_local const auto stack = [] {
    std::pair<void*, std::size_t> extent;
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return extent;
    pthread_attr_getstack(&attributes, &extent.first, &extent.second);
    pthread_attr_destroy(&attributes);
    return extent;
  }();
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(stack.first) <
         stack.second;
}

// Fortran also copies handles without telling anyone. On the stack that is a move, such as a function's
// result. On the heap it is a twin, made by `source=`, whose end must not take the name from the original.
// The result is to be destroyed after the lock is gone, since the end of a resource may wait for the GPU.
auto take_name(const Handle& handle) {
  auto& names = registry().names;
  const auto found = names.find(handle);
  const bool owns = found != names.end() && (found->second.home == &handle || is_on_own_stack(&handle));
  return owns ? names.extract(found) : decltype(registry().names)::node_type();
}

void give_name(Handle& handle, std::shared_ptr<std::shared_ptr<Resource>> shared) {
  handle = ++registry().last;
  registry().names[handle] = {std::move(shared), &handle};
}

}  // namespace

void adopt(Handle& handle, std::shared_ptr<Resource> resource) {
  const std::scoped_lock held(registry().lock);
  take_name(handle);  // of something already freed
  give_name(handle, std::make_shared<std::shared_ptr<Resource>>(std::move(resource)));
}

void share(Handle& handle, Handle other) {
  std::unique_lock held(registry().lock);
  const auto found = registry().names.find(other);
  const auto shared = found != registry().names.end() ? found->second.shared : nullptr;
  const auto old_name = take_name(handle);
  handle = other;
  if (shared) give_name(handle, shared);
  held.unlock();
}

void drop(const Handle& handle) {
  std::unique_lock held(registry().lock);
  const auto old_name = take_name(handle);
  held.unlock();
}

void release(Handle handle) {
  std::unique_lock held(registry().lock);
  const auto name = registry().names.extract(handle);
  const auto dying = name ? std::exchange(*name.mapped().shared, nullptr) : nullptr;
  held.unlock();
  if (!dying) throw_missing(handle, Resource::kind);
}

std::shared_ptr<Resource> find_resource(Handle handle) {
  const std::scoped_lock held(registry().lock);
  const auto found = registry().names.find(handle);
  return found != registry().names.end() ? *found->second.shared : nullptr;
}

void throw_missing(Handle handle, const char* kind) {
  throw Failure(Status::not_allocated,
                std::string("the ") + kind + (handle == 0 ? " is not allocated" : " was already freed"));
}

}  // namespace fcuda::engine
