#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver.h"
#include "helpers.h"
#include "page_watch.h"
#include "pins.h"
#include "resources.h"

namespace fcuda::engine {
namespace {

class Pins : public testing::Test {
 protected:
  static constexpr std::size_t count = 8192;

  Pins() { pin(array.chars(), array.bytes); }
  void TearDown() override { unpin(array.chars(), array.bytes); }

  // Checks the values both ways, and returns the route of the first transfer.
  Route round_trip(std::span<std::int64_t> host, Direction first = Direction::upload) {
    const Tuning tuning = small_tuning(1);
    const DeviceValues device(random_values(host.size()));
    std::vector<Route> routes;
    for (const Direction direction :
         {first, first == Direction::upload ? Direction::download : Direction::upload}) {
      const Values values = random_values(host.size());
      if (direction == Direction::download) device.set(values);
      before_transfer();
      if (direction == Direction::upload) std::ranges::copy(values, host.begin());
      routes.push_back(transfer(direction, data_of(host), device.data, std::nullopt, {nullptr, tuning}));
      before_transfer = [] {};
      EXPECT_TRUE(device.get() == values && std::ranges::equal(host, values));
    }
    return routes.front();
  }

  [[nodiscard]] bool is_registered() const { return memory_at(array.data).kind == Memory::Kind::pinned; }

  Mapping array{count};
  // For a change to the pages that plain CUDA calls must not meet.
  std::function<void()> before_transfer = [] {};
};

TEST_F(Pins, ServeTheArrayAndItsPartsUntilUnpinned) {
  pin(array.chars(), array.bytes);
  EXPECT_EQ(round_trip(array.values()), Route::pinned_in_place);
  EXPECT_EQ(round_trip(array.values().subspan(1001, 3000)), Route::pinned_in_place);
  unpin(array.chars(), array.bytes);
  EXPECT_FALSE(is_registered());
  EXPECT_EQ(round_trip(array.values()), Route::driver);
}

TEST_F(Pins, EndWhenTheArrayGetsOtherPages) {
  for (const Direction direction : {Direction::upload, Direction::download}) {
    for (const std::size_t kept_bytes : {std::size_t{0}, array.bytes / 2}) {
      pin(array.chars(), array.bytes);
      before_transfer = [&] { array.renew_pages(kept_bytes); };
      EXPECT_EQ(round_trip(array.values(), direction), Route::driver);
      EXPECT_FALSE(is_registered());
    }
  }
}

TEST_F(Pins, AreNotTrustedByThePipelineAfterThat) {
  EXPECT_TRUE(is_pinned_block(data_of(array.values())));
  array.renew_pages();
  EXPECT_FALSE(is_pinned_block(data_of(array.values())));
}

TEST_F(Pins, AreRenewedForANewArrayAtTheSameAddress) {
  const auto old_id = memory_at(array.data).id;
  array.renew_pages();
  pin(array.chars(), array.bytes);
  EXPECT_NE(memory_at(array.data).id, old_id);
  EXPECT_EQ(round_trip(array.values()), Route::pinned_in_place);
}

TEST_F(Pins, StopAnAllocatorFromDroppingOrMovingThePages) {
  EXPECT_NE(madvise(array.data, array.bytes, MADV_DONTNEED), 0);
  EXPECT_EQ(mremap(array.data, array.bytes, 2 * array.bytes, MREMAP_MAYMOVE), MAP_FAILED);
  EXPECT_EQ(round_trip(array.values()), Route::pinned_in_place);
}

TEST_F(Pins, OutliveANeighbourThatSharesAPage) {
  unpin(array.chars(), array.bytes);
  const auto left = array.values().first(4000);
  const auto right = array.values().subspan(4002);
  for (const auto part : {left, right}) pin(reinterpret_cast<char*>(part.data()), part.size_bytes());
  EXPECT_EQ(round_trip(array.values()), Route::ring);
  unpin(array.chars(), left.size_bytes());
  EXPECT_EQ(round_trip(right), Route::pinned_in_place);
}

TEST_F(Pins, ThatDiedElsewhereAreEndedByLaterPinning) {
  array.renew_pages();
  const Mapping other(16 * count);
  pin(other.chars() + 8 * array.bytes, 4 * array.bytes);
  EXPECT_FALSE(is_registered());
  unpin(other.chars(), other.bytes);
}

TEST_F(Pins, ThatDiedAreEndedBeforeCudaIsAskedForMemory) {
  trim_pool();
  array.renew_pages();
  const DeviceArray device(10, {8, Type::integer});
  EXPECT_FALSE(is_registered());
}

// In a child, which gives up what lets root pass the limit, and calls no CUDA.
void watch_in_child(const std::function<void()>& prepare, const char* complaint) {
  const Mapping other(8192);
  const pid_t child = fork();
  if (child == 0) {
    prepare();
    const std::string said = failure_of([&] { const PageWatch watch(other.chars(), other.bytes); });
    _exit(said.find(complaint) != std::string::npos ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0) << complaint;
}

TEST(PageWatches, SayWhyTheyCannotWork) {
  const auto limit = [](rlim_t soft, rlim_t hard) {
    return [=] {
      const rlimit little{soft, hard};
      if (setrlimit(RLIMIT_MEMLOCK, &little) != 0 || (geteuid() == 0 && syscall(SYS_setuid, 65534) != 0))
        _exit(2);
    };
  };
  watch_in_child(limit(4096, 4096), "(ulimit -l) is 4096 bytes");
  watch_in_child(limit(4096, 64 * KiB), "no failure");
  watch_in_child([] { syscall(SYS_mlockall, MCL_FUTURE); }, "locks all its memory");
}

TEST_F(Pins, AndPinnedArraysComeThroughAFork) {
  const std::span made(static_cast<std::int64_t*>(allocate_pinned(2 * MiB)), 2 * MiB / 8);
  made.back() = 7;
  const pid_t child = fork();
  if (child == 0) _exit(static_cast<int>(made.back()));
  round_trip(made);
  round_trip(array.values());
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_TRUE(WIFEXITED(status));
  EXPECT_TRUE(!fork_spares_pinned_pages() || WEXITSTATUS(status) == 7);
  free_pinned(data_of(made));
}

}  // namespace
}  // namespace fcuda::engine
