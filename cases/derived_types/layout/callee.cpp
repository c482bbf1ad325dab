#include <cstddef>

extern "C" size_t distance(const char* from, const char* to) { return to - from; }
