#include <set>

#include "helpers.h"

namespace fcuda::engine {
namespace {

Layout random_section(std::mt19937& random, char* middle) {
  const auto between = [&](int least, int most) {
    return std::uniform_int_distribution<std::int64_t>(least, most)(random);
  };
  Layout layout = contiguous_layout(middle + between(-40, 40), 1, between(1, 4));
  layout.rank = between(0, 3);
  for (std::int64_t i = 0, stride = layout.element_bytes; i < layout.rank; ++i) {
    layout.extents[i] = between(0, 4);
    stride *= between(1, 3);
    layout.strides[i] = between(0, 3) == 0 ? -stride : stride;
    stride *= std::max<std::int64_t>(layout.extents[i], 1);
  }
  return layout;
}

std::set<char*> bytes_of(const Layout& layout) {
  std::set<char*> bytes;
  for (std::int64_t i = 0; i < layout.element_bytes; ++i) bytes.insert(layout.base + i);
  for (std::int64_t i = 0; i < layout.rank; ++i) {
    for (char* byte : std::exchange(bytes, {})) {
      for (std::int64_t step = 0; step < layout.extents[i]; ++step)
        bytes.insert(byte + step * layout.strides[i]);
    }
  }
  return bytes;
}

TEST(Overlap, IsFoundExactly) {
  std::mt19937 random(1);
  std::vector<char> memory(40'000);
  int overlapping = 0;
  for (int draw = 0; draw < 5000; ++draw) {
    const Layout one = random_section(random, &memory[20'000]);
    const Layout other = random_section(random, &memory[20'000]);
    const auto taken = bytes_of(one);
    const bool overlaps =
        std::ranges::any_of(bytes_of(other), [&](char* byte) { return taken.contains(byte); });
    ASSERT_EQ(StridedData(one).overlaps(StridedData(other)), overlaps) << draw;
    overlapping += overlaps ? 1 : 0;
  }
  EXPECT_GT(overlapping, 300);
}

}  // namespace
}  // namespace fcuda::engine
