#include <cstring>
#include <string>

extern "C" void name_device(int number, char* buffer, int length) {
  const std::string name = "GPU " + std::to_string(number);
  std::memset(buffer, ' ', length);
  name.copy(buffer, length);
}
