#include "tuning.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "byte_copy.h"
#include "cpu_share.h"
#include "failure.h"
#include "staging.h"

namespace fcuda::engine {
namespace {

static_assert(Tuning().pocket_work_bytes <= Staging::pocket_bytes);

std::size_t threads_allowed() {
  constexpr long most = 32;
  const char* text = std::getenv("FCUDA_THREADS");
  if (text == nullptr || *text == '\0') return most;
  char* end = nullptr;
  const long threads = std::strtol(text, &end, 10);
  if (*end != '\0' || threads < 1 || threads > most) {
    throw Failure(Status::bad_argument, "FCUDA_THREADS must be a number from 1 to " + std::to_string(most) +
                                            ", not '" + text + "'");
  }
  return threads;
}

}  // namespace

const Tuning& Tuning::of_process() {
  static const Tuning tuning{
      .has_large_shared_cache =
          can_demote() && sysconf(_SC_LEVEL3_CACHE_SIZE) >= static_cast<long>(4 * Staging::ring_bytes),
      .most_threads = std::min(Tuning().most_threads, threads_allowed()),
      .cpu_share = share_of_cpus("/", sysconf(_SC_NPROCESSORS_ONLN))};
  return tuning;
}

}  // namespace fcuda::engine
