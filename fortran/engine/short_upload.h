#pragma once

#include <cuda_runtime_api.h>

#include "staging.h"

namespace fcuda::engine {

// Uploads the first bytes of a pocket, and waits until they have arrived.
void upload_pocket(const Staging& pocket, char* device, std::size_t bytes, cudaStream_t stream);

}  // namespace fcuda::engine
