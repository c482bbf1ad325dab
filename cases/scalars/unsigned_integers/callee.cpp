#include <cstdint>

extern "C" uint32_t count_from_top(uint32_t steps) { return UINT32_MAX - steps; }
