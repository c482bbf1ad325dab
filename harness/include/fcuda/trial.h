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

  // `status` is a cudaError_t that the caller passed on.
  virtual void expect_cuda_success(int status) = 0;
  // Records processor-dependent behaviour without judging it.
  virtual void observe(const char* what, long long value) = 0;
  // Ends the case as skipped.
  virtual void skip(const char* reason) = 0;
  // Skips the case unless this many bytes are free.
  virtual void require_memory(std::size_t host_bytes, std::size_t device_bytes) = 0;

 protected:
  virtual void mismatch(const char* what, const char* expected, const char* observed) = 0;

 private:
  using Text = std::array<char, 128>;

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
