#pragma once

#include <array>
#include <chrono>

#include "gpu_buffers.h"

extern "C" {
void write_field(double* a, const int& n, double start, double slope);
double read_field(const double* a, const int& n);
int shift_plainly(double* a, std::size_t n, double* device);
[[gnu::weak]] void size_device_array(std::size_t n);
[[gnu::weak]] void pin_field(double* a, std::size_t n, char* refusal);
[[gnu::weak]] void shift_with_module(double* a, std::size_t n);
void make_resident(double* a, std::size_t n, void** address);
void shift_with_openacc(double* a, std::size_t n);
}

// Times upload, kernel and download inside a step whose host code writes the array before and reads it after.
// So the caches and the program's threads are in the state that a real program leaves them in.
class TimeSteps {
 public:
  explicit TimeSteps(fcuda::Bench& bench) : bench_(bench), buffers_(bench) {}

  void measure(const char* table, bool is_about_pinning) {
    using namespace fcuda;
    const auto sizes =
        bench_.sizes_that_fit({8, 8'000, 100'000, 700'000, 2 * MiB, 32 * MiB, 256 * MiB}, 4, 3);
    const std::size_t most = sizes.back() / sizeof(double);
    double* ordinary = bench_.output<double>(most).data();
    double* in_place = bench_.output<double>(most).data();
    double* pinned = buffers_.pinned_copy_of(std::span(ordinary, most)).data();
    double* resident = resident_array(most);
    device_ = buffers_.device<double>(most);
    const auto plainly = [this](double* a, std::size_t n) { buffers_.require(shift_plainly(a, n, device_)); };
    for (const std::size_t bytes : sizes) {
      n_ = bytes / sizeof(double);
      Comparison comparison{
          table, bytes, 2 * bytes, {way("cudaMemcpy, ordinary", Role::usual, ordinary, plainly)}};
      auto& ways = comparison.ways;
      if (resident != nullptr)
        ways.push_back(way("OpenACC update", Role::rival, resident, shift_with_openacc));
      if (shift_with_module != nullptr) {
        size_device_array(n_);
        const auto role = [](bool is_subject) { return is_subject ? Role::subject : Role::alternative; };
        ways.push_back(way("fcuda, ordinary", role(!is_about_pinning), ordinary, shift_with_module));
        if (pin(in_place))
          ways.push_back(way("fcuda, pinned in place", role(is_about_pinning), in_place, shift_with_module));
      }
      ways.push_back(way("cudaMemcpy, pinned", Role::limit, pinned, plainly));
      bench_.measure(comparison);
    }
  }

 private:
  // Null unless the compiler has OpenACC for this GPU.
  double* resident_array([[maybe_unused]] std::size_t n) {
#ifdef FCUDA_STANDIN
    return nullptr;
#else
    double* a = bench_.output<double>(n).data();
    void* on_device = nullptr;
    make_resident(a, n, &on_device);
    return on_device != a ? a : nullptr;
#endif
  }

  bool pin(double* a) {
    std::array<char, 201> refusal{};
    pin_field(a, n_, refusal.data());
    if (refusal[0] != 0)
      bench_.leave_out((std::string("pinning in place is left out: ") + refusal.data()).c_str());
    return refusal[0] == 0;
  }

  // Every step has other values, so data from an earlier one cannot pass.
  fcuda::Way way(const char* name, fcuda::Role role, double* a,
                 const std::function<void(double*, std::size_t)>& shift) {
    const auto step = [=, this] {
      write_field(a, static_cast<int>(n_), start_ += 2, slope_);
      const auto before = std::chrono::steady_clock::now();
      shift(a, n_);
      seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - before).count();
      read_field(a, static_cast<int>(n_));
    };
    const auto is_shifted = [=, this](std::size_t i) {
      return a[i] == start_ + static_cast<double>(i + 1) * slope_ + 1;
    };
    return {
        .name = name,
        .role = role,
        .run = step,
        .check = {[this] { start_ += 2; }, [=, this] { return bench_.first_wrong(n_, is_shifted) == n_; }},
        .part_seconds = [this] { return seconds_; }};
  }

  fcuda::Bench& bench_;
  Buffers buffers_;
  double slope_ = bench_.random<double>();
  double start_ = bench_.random<double>();
  double seconds_ = 0;
  double* device_ = nullptr;
  std::size_t n_ = 0;
};
