#pragma once

#include <cstddef>
#include <string>

// The worker's only use of CUDA. It is built twice: for the GPU and for the host stand-in.
namespace fcuda::device {

// Throws if the device cannot be used.
void create_context();
std::size_t l2_bytes();
bool is_stand_in();
std::size_t free_bytes();
std::string error_text(int status);
// Waits for queued work, then returns and clears the last error.
int settle();

}  // namespace fcuda::device
