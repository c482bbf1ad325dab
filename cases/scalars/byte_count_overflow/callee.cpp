#include <cstddef>

extern "C" void note_size(size_t bytes, size_t* noted) { *noted = bytes; }
