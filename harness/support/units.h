#pragma once

#include <cstdint>
#include <string>

namespace fcuda {

std::string size_text(std::uint64_t bytes);  // 4 KiB, 38.2 MiB
std::string time_text(double seconds);       // 1.25 ms
std::string number_text(double value);       // three significant digits, no exponent
double significant(double value, int digits);

}  // namespace fcuda
