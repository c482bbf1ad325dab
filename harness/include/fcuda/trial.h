// All that an expectation needs from the harness.
#pragma once

#include <array>
#include <cstdio>

#include "test_data.h"

namespace fcuda {

// One run of one case. The first expectation that fails ends it.
class Trial : public TestData {
 public:
  using TestData::TestData;

  template <class T>
  void expect(const char* what, T observed, std::type_identity_t<T> expected) {
    if (!(observed == expected)) mismatch(what, text_of(expected).data(), text_of(observed).data());
  }

  // Compares observed[i] with reference(i). A failure names the element as Fortran counts it.
  template <class T, class Reference>
  void expect_each(const char* what, std::span<T> observed, const Reference& reference) {
    const auto expected = [&](std::size_t i) { return static_cast<T>(reference(i)); };
    const std::size_t i =
        first_wrong(observed.size(), [&](std::size_t k) { return observed[k] == expected(k); });
    Text element{};
    std::snprintf(element.data(), element.size(), "%s(%zu) of %zu", what, i + 1, observed.size());
    if (i < observed.size()) expect(element.data(), observed[i], expected(i));
  }

  // For a case that is a program: starts it with `inputs` as its arguments. A line "result I VALUE" of its
  // output sets element I of `outputs`, counted from 1, and a line "status N" reports a cudaError_t.
  // "skip REASON" skips the case.
  void run_program(std::span<const double> inputs, std::span<double> outputs) {
    const std::span<Text> arguments = output<Text>(inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i)
      std::snprintf(arguments[i].data(), sizeof(Text), "%.17g", inputs[i]);
    for (const char* line = program_output(arguments); line != nullptr; line = std::strchr(line + 1, '\n')) {
      std::size_t index = 0;
      double value = 0;
      // NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): a wrong number fails the expectation
      if (std::sscanf(line, " status %lf", &value) == 1) expect_cuda_success(static_cast<int>(value));
      if (std::sscanf(line, " result %zu %lf", &index, &value) == 2 && index - 1 < outputs.size())
        outputs[index - 1] = value;
      // NOLINTEND(bugprone-unchecked-string-to-number-conversion)
      if (Text reason{}; std::sscanf(line, " skip %127[^\n]", reason.data()) == 1) skip(reason.data());
    }
  }

  // `status` is a cudaError_t that the caller passed on.
  virtual void expect_cuda_success(int status) = 0;
  // The case is about an error that outlasts it, which is otherwise a failure.
  virtual void expect_lasting_cuda_error(int status) = 0;
  // Records processor-dependent behaviour without judging it.
  virtual void observe(const char* what, long long value) = 0;
  // Ends the case as skipped.
  virtual void skip(const char* reason) = 0;
  // Skips the case unless this many bytes are free.
  virtual void require_memory(std::size_t host_bytes, std::size_t device_bytes) = 0;

 protected:
  using Text = std::array<char, 128>;

  virtual void mismatch(const char* what, const char* expected, const char* observed) = 0;
  // Ends the case if the program fails. The text starts with a newline, and lives until the case ends.
  virtual const char* program_output(std::span<const Text> arguments) = 0;

 private:
  template <class T>
  static Text text_of(T value) {
    std::array<unsigned char, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), &value, sizeof(T));
    bool untouched = true;
    for (const auto byte : bytes) untouched = untouched && byte == poison_byte;
    Text text{};
    if (untouched) {
      std::snprintf(text.data(), text.size(), "never written");
    } else if constexpr (std::is_floating_point_v<T>) {
      std::snprintf(text.data(), text.size(), "%.*g", sizeof(T) == 4 ? 9 : 17, static_cast<double>(value));
    } else {
      std::snprintf(text.data(), text.size(), "%lld", static_cast<long long>(value));
    }
    return text;
  }
};

}  // namespace fcuda

// Each case defines this.
extern "C" void fcuda_expectation(fcuda::Trial& trial);
