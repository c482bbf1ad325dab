#include <cstring>

extern "C" void measure_options(const char* const* options, int count, int* lengths) {
  for (int i = 0; i < count; ++i) lengths[i] = static_cast<int>(std::strlen(options[i]));
}
