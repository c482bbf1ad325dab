#pragma once

#include "failure.h"

namespace fcuda::engine {

inline int current_device() {
  // With one device there is no need to ask, and asking costs 1% of a small copy.
  static const bool is_alone = [] {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess && count == 1;
  }();
  int device = 0;
  if (!is_alone) check(cudaGetDevice(&device));
  return device;
}

// Makes a device current, and gives the thread its own back afterwards.
class DeviceScope {
 public:
  explicit DeviceScope(int device) : before_(current_device()), switched_(device != before_) {
    if (switched_) check(cudaSetDevice(device));
  }
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;
  ~DeviceScope() {
    if (switched_) cudaSetDevice(before_);
  }

 private:
  int before_;
  bool switched_;
};

}  // namespace fcuda::engine
