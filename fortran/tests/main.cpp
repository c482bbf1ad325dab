#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

int main(int count, char** arguments) {
  constexpr int skipped = 77;
  testing::InitGoogleTest(&count, arguments);
  if (const cudaError_t status = cudaFree(nullptr); status != cudaSuccess) {
    std::printf("no usable GPU: %s\n", cudaGetErrorString(status));
    return skipped;
  }
  return RUN_ALL_TESTS();
}
