#pragma once

#include <functional>

#include "cuda_runtime_api.h"

// All of these need the lock that runtime_call holds.
namespace standin {

// The work runs as late as CUDA allows: only when something waits for it.
cudaError_t enqueue(cudaStream_t stream, std::function<void()> work);
cudaError_t finish_stream(cudaStream_t stream);
void finish_device(int device);
void finish_all_devices();
void destroy_streams_and_events(int device);
bool is_on_current_device(cudaStream_t stream);

}  // namespace standin
