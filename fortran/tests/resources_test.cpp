#include "helpers.h"
#include "pins.h"
#include "registry.h"

namespace fcuda::engine {
namespace {

using testing::HasSubstr;

constexpr Element word{8, Type::integer};

TEST(Arrays, OutOfMemorySaysWhatIsLive) {
  const DeviceArray small(10, word);
  const DeviceArray large(1000, word);
  std::make_unique<DeviceArray>(5000, word).reset();
  EXPECT_THAT(failure_of([] { const DeviceArray huge(std::int64_t{1} << 47, word); }),
              HasSubstr("not ended: 2, with 8080 bytes in all and 8000 in the largest"));
}

TEST(Arrays, ThatWrapTheUsersMemoryEndWithIt) {
  std::optional<DeviceValues> own(Values(100));
  const Handle wrapped = adopt(std::make_shared<DeviceArray>(own->data + 8, 99, word));
  EXPECT_EQ(lookup<DeviceArray>(wrapped)->elements, 99U);
  own.emplace(Values(100));  // most likely at the same address
  EXPECT_THAT(failure_of([&] { lookup<DeviceArray>(wrapped); }), HasSubstr("memory that was already freed"));
  release(wrapped);
}

TEST(Reset, EndsHandlesAndLeavesTheEngineUsable) {
  const Tuning tuning = small_tuning(4);
  const Mapping in_place(9'001);
  const std::span pinned(static_cast<std::int64_t*>(allocate_pinned(72'008)), 9'001);
  const auto round_trips = [&] {
    for (const std::size_t count : {20, 9'001, 40'001}) {
      Values values = random_values(count);
      const DeviceArray array(static_cast<std::int64_t>(count), word);
      transfer(Direction::upload, data_of(values), array.data, std::nullopt, {nullptr, tuning});
      Values back(count);
      for (const auto host :
           count == 9'001 ? std::vector{pinned, in_place.values()} : std::vector{std::span(back)}) {
        transfer(Direction::download, data_of(host), array.data, std::nullopt, {nullptr, tuning});
        EXPECT_TRUE(std::ranges::equal(host, values)) << count;
      }
    }
  };
  pin(in_place.chars(), in_place.bytes);
  round_trips();
  const std::array handles{adopt(std::make_shared<DeviceArray>(10, word)), adopt(std::make_shared<Stream>()),
                           adopt(std::make_shared<Event>())};
  const std::int64_t kept = pinned.back();
  check(cudaDeviceReset());
  EXPECT_EQ(pinned.back(), kept);
  round_trips();
  for (const Handle handle : handles) {
    EXPECT_THAT(failure_of([&] { lookup<Resource>(handle); }), HasSubstr("cudaDeviceReset"));
    release(handle);
  }
  free_pinned(data_of(pinned));
  trim_pool();
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

#ifdef FCUDA_STANDIN  // it has two devices
TEST(TwoDevices, FreeingPinnedMemoryWaitsForBoth) {
  const std::span pinned(static_cast<std::int64_t*>(allocate_pinned(8)), 1);
  bool has_run = false;
  check(cudaSetDevice(1));
  check(cudaLaunchHostFunc(nullptr, [](void* flag) { *static_cast<bool*>(flag) = true; }, &has_run));
  check(cudaSetDevice(0));
  free_pinned(data_of(pinned));
  EXPECT_TRUE(has_run);
}

TEST(Reset, AndNoCallForAnotherDeviceMakesAContextOnTheFirst) {
  check(cudaDeviceReset());
  check(cudaSetDevice(1));
  const Handle handle = adopt(std::make_shared<DeviceArray>(40'001, word));
  const std::span pinned(static_cast<std::int64_t*>(allocate_pinned(8)), 1);
  std::jthread([&] {  // it has chosen no device
    {
      const auto array = lookup<DeviceArray>(handle);
      const DeviceArray part(array->data, 10, word);
      const ContextScope scope(Context::of_device(part.context.device));
      Values values = random_values(array->elements);
      transfer(Direction::upload, data_of(values), array->data, std::nullopt, {});
    }
    release(handle);
    free_pinned(data_of(pinned));
    trim_pool();
  })
      .join();
  unsigned flags = 0;
  int is_active = 1;
  check(driver().get_primary_state(0, &flags, &is_active));
  EXPECT_EQ(is_active, 0);
  check(cudaSetDevice(0));
}
#endif

}  // namespace
}  // namespace fcuda::engine
