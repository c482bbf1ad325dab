#include <cstdint>

extern "C" int8_t add_8(int8_t a, const int8_t* b) { return static_cast<int8_t>(a + *b); }
extern "C" int16_t add_16(int16_t a, const int16_t* b) { return static_cast<int16_t>(a + *b); }
extern "C" int32_t add_32(int32_t a, const int32_t* b) { return a + *b; }
extern "C" int64_t add_64(int64_t a, const int64_t* b) { return a + *b; }
