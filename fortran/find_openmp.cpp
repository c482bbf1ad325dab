// Linked into the user's program, so that these weak references find the program's own OpenMP runtime. They
// bring none in.

#include "openmp.h"

using fcuda::engine::OpenMp;

extern "C" {
[[gnu::weak]] void GOMP_parallel(OpenMp::Body, void*, unsigned, unsigned);
[[gnu::weak]] void GOMP_task(OpenMp::Body, void*, void (*)(void*, void*), long, long, bool, unsigned, void**,
                             int, void*);
[[gnu::weak]] int omp_get_level();
[[gnu::weak]] int omp_get_max_threads();
[[gnu::weak]] int omp_get_num_threads();
[[gnu::weak]] int omp_get_thread_num();
[[gnu::weak]] int omp_get_num_procs();

// Null in a program without OpenMP.
const OpenMp* fcuda_find_openmp() {
  static constexpr OpenMp runtime{GOMP_parallel,       GOMP_task,           omp_get_level,
                                  omp_get_max_threads, omp_get_num_threads, omp_get_thread_num,
                                  omp_get_num_procs};
  const bool is_whole = GOMP_parallel != nullptr && GOMP_task != nullptr && omp_get_level != nullptr &&
                        omp_get_max_threads != nullptr && omp_get_num_threads != nullptr &&
                        omp_get_thread_num != nullptr && omp_get_num_procs != nullptr;
  return is_whole ? &runtime : nullptr;
}
}
