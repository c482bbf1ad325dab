#include "gpu_buffers.h"

extern "C" {
void allocate_rows(const int* n, const int* lengths, float** addresses);
int upload_row_by_row(int n, float** table);
int download_row_by_row(int n, float* const* table);
int pack_and_upload(float* device);
int download_and_unpack(const float* device);
int collect_rows(float* const* table, const std::size_t* starts, float* packed, unsigned rows);
[[gnu::weak]] float* module_upload_rows();
[[gnu::weak]] void module_download_rows();
}

using namespace fcuda;

namespace {

constexpr std::size_t longest_row = 2000;
constexpr std::size_t mean_row_bytes = 4000;

class Ragged {
 public:
  Ragged(Bench& bench, int count)
      : bench_(bench), buffers_(bench), count_(count), host_(count), separate_(count) {
    std::vector<int> lengths(count);
    for (int& length : lengths) {
      length = static_cast<int>(bench.random_size(1, longest_row));
      sizes_.push_back(length * sizeof(float));
      starts_.push_back(starts_.back() + length);
    }
    values_ = bench.random_array<float>(starts_.back());
    allocate_rows(&count, lengths.data(), host_.data());
    for (int j = 0; j < count; ++j) std::memcpy(host_[j], &values_[starts_[j]], sizes_[j]);
    pinned_ = buffers_.pinned_copy_of(values_).data();
    expected_ = buffers_.device_copy_of(values_);
    packed_ = buffers_.device<float>(values_.size());
    device_starts_ = buffers_.device_copy_of(std::span(starts_));
    device_table_ = buffers_.device<float*>(count);
    buffers_.require(cudaStreamCreate(&stream_));
  }

  void measure_uploads() {
    const Check packed = buffers_.device_check(packed_, expected_, values_.size());
    const auto separate_rows_are_right = [&] {
      if (separate_[0] == nullptr) return false;
      buffers_.require(
          cudaMemcpy(device_table_, separate_.data(), count_ * sizeof(float*), cudaMemcpyHostToDevice));
      buffers_.require(collect_rows(device_table_, device_starts_, packed_, count_));
      return packed.is_right();
    };
    const Check separate{[&] { separate_rows_are_right(), packed.poison(); }, separate_rows_are_right};
    float* pooled = nullptr;
    const Check from_pool{
        [&] { buffers_.poison_on_device(pooled != nullptr ? pooled : packed_, bytes()); },
        [&] { return pooled != nullptr && buffers_.equal_on_device(pooled, expected_, bytes()); }};
    bench_.measure(
        {"ragged",
         bytes(),
         bytes(),
         {{"row by row", Role::usual, [&] { buffers_.require(upload_row_by_row(count_, separate_.data())); },
           separate},
          {"row by row, C++", Role::alternative, [&] { upload_row_by_row_from_cpp(); }, separate},
          batch_way(addresses_in(packed_), host_, packed),
          {"packed by Fortran", Role::rival, [&] { buffers_.require(pack_and_upload(packed_)); }, packed},
          if_linked(module_upload_rows,
                    {"packed by fcuda", Role::subject, [&] { pooled = module_upload_rows(); }, from_pool}),
          buffers_.pinned_limit(true, pinned_, values_.data(), packed_, expected_, values_.size())}});
  }

  void measure_downloads() {
    const auto poison = [&] {
      for (int j = 0; j < count_; ++j) std::memset(host_[j], poison_byte, sizes_[j]);
    };
    const auto row_is_right = [&](std::size_t j) {
      return std::memcmp(host_[j], &values_[starts_[j]], sizes_[j]) == 0;
    };
    const Check rows{poison, [&] { return bench_.first_wrong(count_, row_is_right) == host_.size(); }};
    const auto table = addresses_in(expected_);
    if (module_upload_rows != nullptr) module_upload_rows();
    bench_.measure(
        {"ragged_download",
         bytes(),
         bytes(),
         {{"row by row", Role::usual, [&] { buffers_.require(download_row_by_row(count_, table.data())); },
           rows},
          batch_way(host_, table, rows),
          {"unpacked by Fortran", Role::rival, [&] { buffers_.require(download_and_unpack(expected_)); },
           rows},
          if_linked(module_download_rows,
                    {"unpacked by fcuda", Role::subject, [] { module_download_rows(); }, rows}),
          buffers_.pinned_limit(false, pinned_, values_.data(), packed_, expected_, values_.size())}});
  }

 private:
  [[nodiscard]] std::size_t bytes() const { return values_.size_bytes(); }

  [[nodiscard]] std::vector<float*> addresses_in(float* packed) const {
    std::vector<float*> addresses(count_);
    for (int j = 0; j < count_; ++j) addresses[j] = packed + starts_[j];
    return addresses;
  }

  void upload_row_by_row_from_cpp() {
    for (float* row : separate_) buffers_.require(cudaFree(row));
    for (int j = 0; j < count_; ++j) {
      buffers_.require(cudaMalloc(reinterpret_cast<void**>(&separate_[j]), sizes_[j]));
      buffers_.require(cudaMemcpy(separate_[j], host_[j], sizes_[j], cudaMemcpyHostToDevice));
    }
    buffers_.require(cudaStreamSynchronize(nullptr));
  }

  // At its best: the device memory and the lists of addresses are ready beforehand.
  [[nodiscard]] Way batch_way([[maybe_unused]] const std::vector<float*>& to,
                              [[maybe_unused]] const std::vector<float*>& from, const Check& check) const {
    Way way{"cudaMemcpyBatchAsync, C++", Role::rival, nullptr, check};
#if defined(CUDART_VERSION) && CUDART_VERSION >= 13000
    way.run = [this, targets = std::vector<void*>(to.begin(), to.end()),
               sources = std::vector<const void*>(from.begin(), from.end())] {
      cudaMemcpyAttributes attributes{};
      attributes.srcAccessOrder = cudaMemcpySrcAccessOrderAny;
      std::size_t first = 0;
      // As fast as one batch of all rows, which can crash inside driver 580.
      constexpr int rows_a_batch = 100;
      for (int j = 0; j < count_; j += rows_a_batch) {
        buffers_.require(cudaMemcpyBatchAsync(&targets[j], &sources[j], &sizes_[j],
                                              std::min(rows_a_batch, count_ - j), &attributes, &first, 1,
                                              stream_));
      }
      buffers_.require(cudaStreamSynchronize(stream_));
    };
#endif
    return way;
  }

  Bench& bench_;
  Buffers buffers_;
  int count_;
  std::vector<float*> host_;
  std::vector<float*> separate_;
  std::vector<std::size_t> sizes_;
  std::vector<std::size_t> starts_{0};
  std::span<float> values_;
  float* pinned_ = nullptr;
  float* expected_ = nullptr;
  float* packed_ = nullptr;
  std::size_t* device_starts_ = nullptr;
  float** device_table_ = nullptr;
  cudaStream_t stream_ = nullptr;
};

}  // namespace

void fcuda_benchmark(Bench& bench) {
  const std::size_t bytes =
      bench.sizes_that_fit({500 * mean_row_bytes, 10'000 * mean_row_bytes}, 4, 4).back();
  Ragged ragged(bench, static_cast<int>(bytes / mean_row_bytes));
  ragged.measure_uploads();
  ragged.measure_downloads();
}
