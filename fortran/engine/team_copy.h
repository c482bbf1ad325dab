#pragma once

#include <cuda_runtime_api.h>

#include "crew.h"
#include "host_data.h"
#include "staging.h"

namespace fcuda::engine {

// A transfer by an OpenMP team, for an array that lies in its threads' own caches. Each thread copies the
// part that a static schedule gives it, so it reads what it wrote, and keeps what it will read. The parts
// move side by side, a row of each in every round, and a round crosses the link as one two-dimensional copy.
// An upload's host data must be ready. It returns when the data has arrived.
void copy_with_team(Direction direction, const HostData& host, char* device, cudaStream_t stream,
                    const Crew& crew, Staging& ring, const Tuning& tuning);

}  // namespace fcuda::engine
