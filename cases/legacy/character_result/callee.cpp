#include <cstddef>
#include <cstring>

extern "C" void devnam_(char* result, size_t length, const int* number) {
  std::memset(result, ' ', length);
  result[0] = 'G';
  result[1] = static_cast<char>('0' + *number);
}
