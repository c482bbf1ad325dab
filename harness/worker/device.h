#pragma once

#include <cstddef>
#include <string>

// The worker's only use of CUDA. It is built twice: for the GPU and for the host stand-in.
namespace fcuda::device {

struct Description {
  std::string name;
  std::string driver;
  std::size_t l2_bytes = 0;
  bool exclusive = false;  // only one process at a time may use it
};

// Creates the context. Throws if the device cannot be used.
Description describe();
bool is_stand_in();
std::size_t free_bytes();
std::string error_text(int status);
// Waits for queued work, then returns and clears the last error.
int settle();

}  // namespace fcuda::device
