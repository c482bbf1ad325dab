#include "support/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace fcuda {

double significant(double value, int digits) { return std::stod(fmt::format("{:.{}e}", value, digits - 1)); }

std::string number_text(double value) {
  const double rounded = significant(value, 3);
  const int decimals = rounded > 0 ? std::max(0, 2 - static_cast<int>(std::floor(std::log10(rounded)))) : 0;
  return fmt::format("{:.{}f}", decimals > 0 ? rounded : value, decimals);
}

std::string size_text(std::uint64_t bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
  auto value = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; value >= 1024 && unit + 1 < units.size(); ++unit) value /= 1024;
  return fmt::format("{} {}", value == std::floor(value) ? fmt::format("{:.0f}", value) : number_text(value),
                     units.at(unit));
}

std::string time_text(double seconds) {
  constexpr std::array units{"s", "ms", "us", "ns"};
  std::size_t unit = 0;
  for (; significant(seconds, 3) < 1 && unit + 1 < units.size(); ++unit) seconds *= 1000;
  return fmt::format("{} {}", number_text(seconds), units.at(unit));
}

}  // namespace fcuda
