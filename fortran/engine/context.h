#pragma once

#include "driver.h"
#include "failure.h"

namespace fcuda::engine {

// A CUDA context. cudaDeviceReset ends it with all that it holds, and the next one gets another id.
struct Context {
  // The calling thread's. As any CUDA call would, this makes one if the thread has none.
  static Context current();
  // The calling thread's if that is on the device, and otherwise the one that the runtime uses there.
  static Context of_device(int device);

  [[nodiscard]] bool is_alive() const;

  CUcontext handle = nullptr;
  unsigned long long id = 0;
  int device = 0;
};

// Makes a context current, and then leaves the thread as it was. cudaSetDevice could not: for a thread that
// had no context, switching back makes one on device 0.
class ContextScope {
 public:
  explicit ContextScope(const Context& context);
  ContextScope(const ContextScope&) = delete;
  ContextScope& operator=(const ContextScope&) = delete;
  ~ContextScope();

 private:
  const Driver& driver_ = driver();
  bool pushed_;
};

// For a destructor. A context that has ended took its work and its memory with it.
template <class Body>
void clean_up_in(const Context& context, Body body) noexcept try {
  if (!context.is_alive()) return;
  const ContextScope scope(context);
  body();
} catch (const Failure&) {
  return;  // CUDA has shut down
}

// For pinned memory, which any device may be using. It makes no context.
void wait_for_all_devices();

}  // namespace fcuda::engine
