#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>

#include "host_data.h"

namespace fcuda::engine {
namespace {

// For each stride, from the longest down, how many times it may be taken.
using Steps = std::map<std::ptrdiff_t, std::ptrdiff_t, std::greater<>>;

// Whether the steps from `step` on, which add up to `reach` at most, can add up to `least` to `most`.
bool can_land(Steps::const_iterator step, Steps::const_iterator end, std::ptrdiff_t reach,
              std::ptrdiff_t least, std::ptrdiff_t most) {
  if (most < 0 || least > reach) return false;
  if (step == end) return true;
  const auto [stride, times] = *step;
  const std::ptrdiff_t rest = reach - stride * times;
  const std::ptrdiff_t last = std::min(times, most / stride);
  for (std::ptrdiff_t taken = std::max<std::ptrdiff_t>(least - rest, 0) / stride; taken <= last; ++taken) {
    if (can_land(std::next(step), end, rest, least - taken * stride, most - taken * stride)) return true;
  }
  return false;
}

}  // namespace

// The distance from one of the other's runs to one of these is a least distance plus whole strides. Sections
// of one array mostly have the same strides, which leaves few sums to try.
bool StridedData::overlaps(const StridedData& other) const {
  if (bytes() == 0 || other.bytes() == 0) return false;
  Steps steps;
  std::ptrdiff_t least_distance = first - other.first;
  std::ptrdiff_t reach = 0;
  for (const auto& [data, sign] : {std::pair(this, 1), std::pair(&other, -1)}) {
    for (const auto& [extent, stride] : std::span(data->dimensions_).first(data->rank_)) {
      if (stride == 0) continue;
      const auto times = static_cast<std::ptrdiff_t>(extent) - 1;
      least_distance += std::min<std::ptrdiff_t>(sign * stride * times, 0);
      reach += std::abs(stride) * times;
      steps[std::abs(stride)] += times;
    }
  }
  return can_land(steps.begin(), steps.end(), reach,
                  1 - static_cast<std::ptrdiff_t>(run_bytes_) - least_distance,
                  static_cast<std::ptrdiff_t>(other.run_bytes_) - 1 - least_distance);
}

bool StridedData::coincides_with(const StridedData& other) const {
  return first == other.first && element_bytes == other.element_bytes && run_bytes_ == other.run_bytes_ &&
         std::ranges::equal(std::span(dimensions_).first(rank_),
                            std::span(other.dimensions_).first(other.rank_));
}

}  // namespace fcuda::engine
