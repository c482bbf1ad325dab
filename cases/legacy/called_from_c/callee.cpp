#include <cstddef>

extern "C" void report_(const char* text, int* length, size_t text_length);

extern "C" int run_and_report(int letters) {
  int length = 0;
  report_("the kernel has finished", &length, letters);
  return length;
}
