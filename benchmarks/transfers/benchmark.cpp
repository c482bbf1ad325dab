#include <sched.h>

#include "gpu_buffers.h"
#include "loaded_link.h"

using Copy = int(void* device, void* host, std::size_t bytes);
using ModuleCopy = void(double* host, std::size_t n);
extern "C" Copy upload_ordinary, upload_pinned, download_any;
extern "C" [[gnu::weak]] ModuleCopy module_upload, module_download;
extern "C" [[gnu::weak]] void wrap_device(void* address, std::size_t n);

using namespace fcuda;

namespace {

int upload_from_cpp(void* device, void* host, std::size_t bytes) {
  const cudaError_t status = cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
  return status != cudaSuccess ? status : cudaStreamSynchronize(nullptr);
}

int download_from_cpp(void* device, void* host, std::size_t bytes) {
  return cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);
}

// Confines the thread to its first few cores while it lives.
class Confinement {
 public:
  explicit Confinement(int cores) {
    sched_getaffinity(0, sizeof all_, &all_);
    cpu_set_t few{};
    for (int core = 0; core < CPU_SETSIZE && CPU_COUNT(&few) < cores; ++core) {
      if (CPU_ISSET(core, &all_)) CPU_SET(core, &few);
    }
    is_narrower = cores < CPU_COUNT(&all_) && sched_setaffinity(0, sizeof few, &few) == 0;
  }
  ~Confinement() { sched_setaffinity(0, sizeof all_, &all_); }

  bool is_narrower = false;

 private:
  cpu_set_t all_{};
};

class Transfers {
 public:
  Transfers(Bench& bench, std::size_t most_bytes)
      : buffers_(bench),
        source_(bench.random_array<double>(most_bytes / sizeof(double))),
        target_(bench.output<double>(source_.size())),
        pinned_(buffers_.pinned_copy_of(source_)),
        device_source_(buffers_.device_copy_of(source_)),
        device_target_(buffers_.device<double>(source_.size())) {}

  // The first two ways are plain cudaMemcpy and the module, on ordinary memory.
  [[nodiscard]] Comparison comparison(bool uploading, std::size_t bytes) const {
    const std::size_t n = bytes / sizeof(double);
    double* device = uploading ? device_target_ : device_source_;
    double* ordinary = uploading ? source_.data() : target_.data();
    const auto check = [&](double* host) {
      if (uploading) return buffers_.device_check(device, device_source_, n);
      return host == ordinary ? buffers_.host_check(host, source_.data(), n)
                              : buffers_.pinned_check(host, source_.data(), n);
    };
    const auto plain = [&](const char* name, Role role, Copy* copy, double* host) {
      return Way{name, role, [=, this] { buffers_.require(copy(device, host, bytes)); }, check(host)};
    };
    const auto module = [&](const char* name, Role role, double* host) {
      ModuleCopy* copy = uploading ? module_upload : module_download;
      return if_linked(copy, {name, role, [=] { copy(host, n); }, check(host)});
    };
    if (wrap_device != nullptr) wrap_device(device, n);
    return {uploading ? "upload" : "download",
            bytes,
            bytes,
            {plain("cudaMemcpy, ordinary", Role::usual, uploading ? upload_ordinary : download_any, ordinary),
             module("fcuda, ordinary", Role::subject, ordinary),
             plain("cudaMemcpy, ordinary, C++", Role::alternative,
                   uploading ? upload_from_cpp : download_from_cpp, ordinary),
             module("fcuda, pinned", Role::alternative, pinned_.data()),
             plain("cudaMemcpy, pinned", Role::alternative, uploading ? upload_pinned : download_any,
                   pinned_.data()),
             buffers_.pinned_limit(uploading, pinned_.data(), source_.data(), device_target_, device_source_,
                                   n)}};
  }

  [[nodiscard]] Comparison ordinary_only(bool uploading, std::size_t bytes, const std::string& suffix) const {
    Comparison pair = comparison(uploading, bytes);
    pair.name += suffix;
    pair.ways.resize(2);
    return pair;
  }

  // Every run takes the next stretch of the host array, so none finds its data in the CPU's cache.
  [[nodiscard]] Comparison uncached_upload(std::size_t bytes) {
    const std::size_t n = bytes / sizeof(double);
    const auto next = [=, this] {
      return source_.data() + (position_ = (position_ + n) % (source_.size() - n + 1));
    };
    const Check check{
        [=, this] { buffers_.poison_on_device(device_target_, bytes); },
        [=, this] { return buffers_.equal_on_device(device_target_, device_source_ + position_, bytes); }};
    if (wrap_device != nullptr) wrap_device(device_target_, n);
    return {.name = "upload_uncached",
            .bytes = bytes,
            .bytes_moved = bytes,
            .ways = {{"cudaMemcpy, ordinary", Role::usual,
                      [=, this] { buffers_.require(upload_ordinary(device_target_, next(), bytes)); }, check},
                     if_linked(module_upload,
                               {"fcuda, ordinary", Role::subject, [=] { module_upload(next(), n); }, check})},
            .rotated = true};
  }

  // What bounds any upload that passes through pinned memory: the link, while cores copy as many bytes.
  [[nodiscard]] Way loaded_link(std::size_t bytes) {
    return {.name = "cudaMemcpy, pinned, cores copying",
            .run =
                [=, this] {
                  buffers_.require(link_.upload(device_target_, pinned_.data(), source_.data(), bytes));
                },
            .check = buffers_.device_check(device_target_, device_source_, bytes / sizeof(double)),
            .device_seconds = [this] { return link_.seconds(); }};
  }

 private:
  LoadedLink link_;
  std::size_t position_ = 0;
  Buffers buffers_;
  std::span<double> source_;
  std::span<double> target_;
  std::span<double> pinned_;
  double* device_source_;
  double* device_target_;
};

}  // namespace

void fcuda_benchmark(Bench& bench) {
  const auto sizes = bench.sizes_that_fit(
      {8, 4 * KiB, 64 * KiB, 256 * KiB, 1 * MiB, 4 * MiB, 16 * MiB, 64 * MiB, 256 * MiB, 1 * GiB}, 3, 2);
  Transfers transfers(bench, sizes.back());

  // Before anything else: the module's first large call pins its staging memory and starts its threads.
  Comparison first = transfers.ordinary_only(true, std::min(16 * MiB, sizes.back()), "_first_call");
  for (Way& way : first.ways) way.only_once = true;
  bench.measure(first);

  for (const bool uploading : {true, false}) {
    for (const std::size_t bytes : sizes) {
      Comparison comparison = transfers.comparison(uploading, bytes);
      if (uploading && (bytes == 16 * MiB || bytes == 256 * MiB))
        comparison.ways.push_back(transfers.loaded_link(bytes));
      bench.measure(comparison);
    }
  }
  for (const std::size_t bytes : {4 * MiB, 16 * MiB}) {
    if (bytes <= sizes.back()) bench.measure(transfers.uncached_upload(bytes));
  }
  for (const int cores : {1, 2, 4}) {
    const Confinement confinement(cores);
    const std::string suffix = "_on_" + std::to_string(cores) + (cores == 1 ? "_core" : "_cores");
    for (const bool uploading : {true, false}) {
      for (const std::size_t bytes : {256 * KiB, 4 * MiB, 64 * MiB}) {
        if (confinement.is_narrower && bytes <= sizes.back())
          bench.measure(transfers.ordinary_only(uploading, bytes, suffix));
      }
    }
  }
}
