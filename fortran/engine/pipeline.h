#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <span>

#include "crew.h"
#include "fcuda.h"
#include "layout.h"

namespace fcuda::engine {

using Launcher = int (*)(const fcuda_chunk*);

// in1 to in4, out1 to out4, inout1 to inout4.
constexpr std::size_t pipeline_places = 12;

// Streams the arrays through `launch` on the current device, after the work in `stream`, and returns when
// the outputs are complete. An absent array has element_bytes 0. Chunks hold a multiple of `granule`
// elements.
void run_pipeline(Launcher launch, std::span<const Layout, pipeline_places> layouts, void* context,
                  std::size_t granule, cudaStream_t stream, const Means& means);

}  // namespace fcuda::engine
