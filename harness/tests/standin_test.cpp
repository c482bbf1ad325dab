#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include <thread>
#include <vector>

#include "standin/launch_syntax.h"

namespace {

void increment(int* value) { ++*value; }

void launch(int* value, cudaStream_t stream = nullptr) { increment* standin::Launch(1, 1, 0, stream)(value); }

int* pinned_zero() {
  int* value = nullptr;
  cudaMallocHost(&value, sizeof(int));
  *value = 0;
  return value;
}

cudaStream_t new_stream(unsigned flags) {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

TEST(StandIn, RewritesLaunches) {
  EXPECT_EQ(fcuda::rewrite_launches("k<T><<<n >> 1,\n b>>>(x); V<V<V<T>>> v;"),
            "k<T> * standin::Launch(n >> 1,\n b)(x); V<V<V<T>>> v;");
}

TEST(StandIn, DeviceMemoryFaultsOnTheHostEvenAfterAKernel) {
  int* value = nullptr;
  ASSERT_EQ(cudaMalloc(&value, sizeof(int)), cudaSuccess);
  launch(value);
  ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_DEATH(*static_cast<volatile int*>(value) = 1, "");
}

TEST(StandIn, WorkWaitsUntilItsOwnStreamIsSynchronised) {
  int* value = pinned_zero();
  cudaStream_t stream = new_stream(cudaStreamNonBlocking);
  launch(value, stream);
  cudaStreamSynchronize(nullptr);
  cudaStreamSynchronize(new_stream(0));
  EXPECT_EQ(*value, 0);
  cudaStreamSynchronize(stream);
  EXPECT_EQ(*value, 1);
}

TEST(StandIn, TheDefaultStreamAndEventsOrderStreams) {
  int* value = pinned_zero();
  launch(value, new_stream(0));
  cudaStreamSynchronize(nullptr);
  EXPECT_EQ(*value, 1);

  cudaStream_t first = new_stream(cudaStreamNonBlocking);
  cudaStream_t second = new_stream(cudaStreamNonBlocking);
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  launch(value, first);
  cudaEventRecord(event, first);
  launch(value, first);
  cudaStreamWaitEvent(second, event);
  cudaStreamSynchronize(second);
  EXPECT_EQ(*value, 2);
}

TEST(StandIn, RefusesWhatCudaRefuses) {
  int* device = nullptr;
  std::vector<int> host(2);
  cudaMalloc(&device, sizeof(int));
  EXPECT_EQ(cudaMemcpy(host.data(), device, 2 * sizeof(int), cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFree(host.data()), cudaErrorInvalidValue);
  increment* standin::Launch(1, 1025)(device);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidConfiguration);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST(StandIn, ServesSeveralThreads) {
  int* value = pinned_zero();
  {
    std::vector<std::jthread> threads(4);
    for (auto& thread : threads) {
      thread = std::jthread([value, stream = new_stream(cudaStreamNonBlocking)] {
        for (int i = 0; i < 500; ++i) launch(value, stream);
        cudaStreamSynchronize(stream);
      });
    }
  }
  EXPECT_EQ(*value, 2000);
}

}  // namespace
