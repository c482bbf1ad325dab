#include <cuda_runtime_api.h>

extern "C" int device_count() {
  int count = 0;
  cudaGetDeviceCount(&count);
  return count;
}

// Returns the device that was current before.
extern "C" int switch_device(int device) {
  int before = -1;
  cudaGetDevice(&before);
  cudaSetDevice(device);
  return before;
}
