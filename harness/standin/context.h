#pragma once

#include <functional>

#include "cuda_runtime_api.h"

namespace standin {

// Runs one runtime call under the stand-in's lock, and keeps CUDA's rules for the last and the sticky error.
cudaError_t runtime_call(const std::function<cudaError_t()>& body);

// As after a fault on a GPU, every later call fails.
void poison_context(cudaError_t error);

// As any CUDA call that does work, it makes the device's context if there is none.
int current_device();

}  // namespace standin
