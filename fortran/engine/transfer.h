#pragma once

#include <cuda_runtime_api.h>

#include <optional>

#include "host_data.h"

namespace fcuda::engine {

// Whether the GPU can reach all of `host` in one copy, with no staging.
bool is_pinned_block(const HostData& host);

// Copies between `host` and `device`, on the current device, after the work in `stream`, or in the default
// stream if there is none. It returns when the data has arrived, except that a pinned block with a stream
// is only queued.
void transfer(Direction direction, const HostData& host, char* device, std::optional<cudaStream_t> stream);

}  // namespace fcuda::engine
