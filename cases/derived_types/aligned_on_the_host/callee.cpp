#include <cuda_runtime.h>
#include <cstring>

extern "C" void copy_pair(const double* from, double* to) {
  const double2 pair{from[0], from[1]};
  std::memcpy(to, &pair, sizeof pair);
}
