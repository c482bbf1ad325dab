#pragma once

#include <cuda_runtime_api.h>

#include <optional>

#include "crew.h"
#include "host_data.h"

namespace fcuda::engine {

// docs/module-speed.md describes them.
enum class Route { nothing, queued, direct, pinned_in_place, one_piece, team, driver, ring, ring_and_cache };

// Whether the GPU can reach all of `host` in one copy, with no staging.
bool is_pinned_block(const HostData& host);

// Copies between `host` and `device`, in the current context, after the work that a copy in `stream` follows,
// or in the default stream if there is none. It returns when the data has arrived, except that it only queues
// a copy with a stream from memory that was allocated or registered as pinned.
Route transfer(Direction direction, const HostData& host, char* device, std::optional<cudaStream_t> stream,
               const Means& means);

}  // namespace fcuda::engine
