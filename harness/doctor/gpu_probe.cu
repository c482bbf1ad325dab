// Walks from the driver's library to a running kernel, and prints what it finds as lines of NAME=VALUE.
// It is a program of its own, so that a driver that crashes or hangs is a finding too.
// With any argument, it stops before it makes a context.

#include <dlfcn.h>

#include <cstdio>

namespace {

__global__ void nothing() {}

bool works(const char* step, cudaError_t status) {
  if (status == cudaSuccess) return true;
  std::printf("failed_step=%s\nerror=%s\n", step, cudaGetErrorName(status));
  std::printf("error_text=%s\n", cudaGetErrorString(status));
  return false;
}

// Asked directly, because the runtime gives one error for a driver that is missing and one that is old.
void print_driver() {
  void* library = dlopen("libcuda.so.1", RTLD_LAZY);
  void* query = library != nullptr ? dlsym(library, "cuDriverGetVersion") : nullptr;
  Dl_info place{};
  if (query == nullptr || dladdr(query, &place) == 0) return;
  int version = 0;
  const int status = reinterpret_cast<int (*)(int*)>(query)(&version);
  std::printf("library=%s\nis_stub=%d\ndriver_api=%d\n", place.dli_fname,
              static_cast<int>(status == cudaErrorStubLibrary), version);
}

bool print_device() {
  cudaDeviceProp properties{};
  int mode = 0;
  if (!works("context", cudaGetDeviceProperties(&properties, 0)) ||
      !works("context", cudaDeviceGetAttribute(&mode, cudaDevAttrComputeMode, 0))) {
    return false;
  }
  std::printf("name=%s\ncapability=%d%d\n", properties.name, properties.major, properties.minor);
  std::printf("address=%04x:%02x:%02x\n", properties.pciDomainID, properties.pciBusID,
              properties.pciDeviceID);
  std::printf("exclusive=%d\n", static_cast<int>(mode != cudaComputeModeDefault));
  return true;
}

}  // namespace

int main(int count, char** /*arguments*/) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  std::printf("runtime=%d\n", CUDART_VERSION);
  print_driver();
  int devices = 0;
  if (!works("count", cudaGetDeviceCount(&devices))) return 1;
  std::printf("devices=%d\n", devices);
  if (count > 1) return 0;
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  if (!print_device() || !works("context", cudaMemGetInfo(&free_bytes, &total_bytes))) return 1;
  std::printf("free_bytes=%zu\n", free_bytes);
  nothing<<<1, 1>>>();
  return works("kernel", cudaGetLastError()) && works("kernel", cudaDeviceSynchronize()) ? 0 : 1;
}
