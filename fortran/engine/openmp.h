#pragma once

namespace fcuda::engine {

// The OpenMP runtime that the calling program is linked with. The first two are libgomp's entry points,
// which LLVM's and Intel's runtimes also have.
struct OpenMp {
  using Body = void (*)(void* data);

  void (*parallel)(Body body, void* data, unsigned threads, unsigned flags);
  void (*task)(Body body, void* data, void (*copy)(void*, void*), long bytes, long alignment,
               bool is_deferred, unsigned flags, void** depends, int priority, void* detach);
  int (*level)();
  int (*max_threads)();
  int (*num_threads)();
  int (*thread_num)();
  int (*num_procs)();
};

}  // namespace fcuda::engine
