#include <fcuda/trial.h>

#include <utility>

extern "C" void make_mistake(int mistake, double* x, double* y, int* status, char* text);

void fcuda_expectation(fcuda::Trial& trial) {
  enum { ok, bad_argument, size_mismatch, not_allocated, out_of_memory, cuda_failure, type_mismatch };
  const std::initializer_list<std::pair<int, const char*>> outcomes{
      {ok, "unchanged"},
      {size_mismatch, "fcuda_upload: the host array has 9 elements of 8 bytes, and the device array has 10"},
      {size_mismatch, "fcuda_download: the host array has 9 elements"},
      {size_mismatch, "10 elements of 4 bytes"},
      {not_allocated, "fcuda_upload: the device array was already freed"},
      {not_allocated, "fcuda_download: the device array was already freed"},
      {not_allocated, "fcuda_pointer: the handle was already freed"},
      {not_allocated, "fcuda_free: the handle was already freed"},
      {not_allocated, "fcuda_free: the handle was already freed"},
      {out_of_memory,
       "1125899906842624 bytes of device memory: out of memory (cudaErrorMemoryAllocation). Arrays on this "
       "device that fcuda_free has not ended: "},
      {out_of_memory, "9223372036854775807 elements"},
      {bad_argument, "the size -1 is negative"},
      {bad_argument, "a size must be an integer"},
      {bad_argument, "already allocated"},
      {not_allocated, "the stream is not allocated"},
      {bad_argument, "not device memory"},
      {size_mismatch, "the device memory ends before"},
      {size_mismatch, "out1 has 9 elements, and in1 has 10"},
      {bad_argument, "assumed-size"},
      {bad_argument, "one extent for each dimension"},
      {not_allocated, "already freed"},
      {type_mismatch, "fcuda_download: the host array is integer, and the device array is real"},
      {type_mismatch, "fcuda_upload: the host array is integer"},
      {bad_argument, "the third how many"},
      {size_mismatch, "the device memory ends before 11 elements"},
      {bad_argument, "fcuda_pin: the array has gaps"},
      {bad_argument, "out1 and inout1 overlap"},
      {not_allocated, "the device array wraps memory that was already freed"},
      {not_allocated, "in an array that was already freed"},
      {not_allocated, "the stream was already freed"}};
  const auto original = trial.random_array<double>(10);
  int mistake = 0;
  for (const auto& [expected_status, words] : outcomes) {
    const auto x = trial.output<double>(10);
    const auto y = trial.output<double>(10);
    std::memcpy(x.data(), original.data(), x.size_bytes());
    std::array<char, 201> text{};
    int status = -1;
    make_mistake(mistake++, x.data(), y.data(), &status, text.data());
    trial.expect(words, status, expected_status);
    trial.expect(text.data(), std::strstr(text.data(), words) != nullptr, true);
    trial.expect_each("the host array", x, [&](std::size_t i) { return original[i]; });
    trial.expect_each("the device array", y, [&](std::size_t i) { return original[i]; });
  }
}
