#include "resources.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "pinned.h"
#include "transfer.h"

namespace fcuda::engine {
namespace {

std::string size_text(std::size_t elements, std::size_t element_bytes) {
  return std::to_string(elements) + " elements of " + std::to_string(element_bytes) + " bytes";
}

// Adds to an allocation's failure what was asked for.
template <class Allocate>
auto allocate_or_explain(std::size_t bytes, const char* kind, Allocate allocate) {
  try {
    return allocate();
  } catch (const Failure& failure) {
    if (failure.status != Status::out_of_memory) throw;
    throw Failure(failure.status,
                  "cannot allocate " + std::to_string(bytes) + " bytes of " + kind + ": " + failure.what());
  }
}

struct PinnedArrays {
  std::mutex lock;
  std::map<const void*, Pinned> by_address;
};

PinnedArrays& pinned_arrays() {
  static auto* const all = new PinnedArrays;
  return *all;
}

}  // namespace

std::size_t checked_bytes(std::int64_t count, std::size_t element_bytes) {
  if (count < 0) throw Failure(Status::bad_argument, "the size " + std::to_string(count) + " is negative");
  std::int64_t bytes = 0;
  if (__builtin_mul_overflow(count, element_bytes, &bytes)) {
    throw Failure(Status::out_of_memory,
                  "cannot allocate " + size_text(count, element_bytes) + ": out of memory");
  }
  return bytes;
}

DeviceArray::DeviceArray(std::int64_t count, std::size_t element_size, std::size_t extra_bytes)
    : elements(count), element_bytes(element_size) {
  const std::size_t bytes = checked_bytes(count, element_size) + extra_bytes;
  data = allocate_or_explain(bytes, "device memory", [&] { return block_.emplace(bytes).address(); });
}

DeviceArray::DeviceArray(void* memory, std::int64_t count, std::size_t element_size)
    : elements(count), element_bytes(element_size), data(static_cast<char*>(memory)) {
  const std::size_t bytes = checked_bytes(count, element_size);
  if (bytes == 0) return;
  for (const std::size_t offset : {std::size_t{0}, bytes - 1}) {
    cudaPointerAttributes attributes{};
    if (data != nullptr) check(cudaPointerGetAttributes(&attributes, data + offset));
    if (attributes.type != cudaMemoryTypeDevice && attributes.type != cudaMemoryTypeManaged) {
      throw offset == 0 ? Failure(Status::bad_argument, "the address is not device memory")
                        : Failure(Status::size_mismatch,
                                  "the device memory ends before " + size_text(elements, element_bytes));
    }
    device = attributes.device;
  }
}

DeviceArray::~DeviceArray() {
  if (!block_) return;
  // As with cudaFree: a kernel in any stream may still use the memory that the pool is about to hand on.
  try {
    const DeviceScope scope(device);
    cudaDeviceSynchronize();
  } catch (const Failure&) {
    return;  // CUDA has shut down, so nothing is running
  }
}

void DeviceArray::require_same_size(const HostData& host) const {
  if (host.elements == elements && (host.element_bytes == element_bytes || elements == 0)) return;
  throw Failure(Status::size_mismatch, "the host array has " + size_text(host.elements, host.element_bytes) +
                                           ", and the device array has " +
                                           size_text(elements, element_bytes));
}

RaggedArray::RaggedArray(const RaggedData& rows)
    : DeviceArray(static_cast<std::int64_t>(rows.elements), rows.element_bytes,
                  2 * rows.offsets.size() * sizeof(std::int64_t)),
      offsets_(rows.offsets) {
  std::vector<std::int64_t> index = offsets_;
  index.reserve(2 * offsets_.size());
  for (std::size_t row = 0; row + 1 < offsets_.size(); ++row) {
    index.push_back(reinterpret_cast<std::intptr_t>(data + offsets_[row] * element_bytes));
  }
  transfer(Direction::upload,
           StridedData(contiguous_layout(index.data(), index.size(), sizeof(std::int64_t))), device_offsets(),
           std::nullopt);
}

void RaggedArray::require_same_rows(const RaggedData& rows) const {
  if (rows.offsets.size() != offsets_.size()) {
    throw Failure(Status::size_mismatch, "the host has " + std::to_string(rows.offsets.size() - 1) +
                                             " rows, and the device has " +
                                             std::to_string(offsets_.size() - 1));
  }
  const auto [own, given] = std::ranges::mismatch(offsets_, rows.offsets);
  if (own != offsets_.end()) {
    throw Failure(Status::size_mismatch, "row " + std::to_string(own - offsets_.begin()) + " has " +
                                             std::to_string(*given - given[-1]) +
                                             " elements on the host, and " + std::to_string(*own - own[-1]) +
                                             " on the device");
  }
  require_same_size(rows);
}

char* RaggedArray::device_offsets() const {
  constexpr std::size_t word = sizeof(std::int64_t);
  return data + (elements * element_bytes + word - 1) / word * word;
}

char* RaggedArray::device_table() const { return device_offsets() + offsets_.size() * sizeof(std::int64_t); }

Stream::Stream() { check(cudaStreamCreate(&stream)); }

Stream::~Stream() {
  if (owned_) cudaStreamDestroy(stream);
}

void* allocate_pinned(std::size_t bytes) {
  const Pinned memory = allocate_or_explain(bytes, "pinned memory", [&] { return Pinned(bytes); });
  const std::scoped_lock held(pinned_arrays().lock);
  pinned_arrays().by_address.insert_or_assign(memory.data, memory);
  return memory.data;
}

void free_pinned(const HostData& array) {
  std::unique_lock held(pinned_arrays().lock);
  const auto found = pinned_arrays().by_address.find(array.first);
  if (found == pinned_arrays().by_address.end() || found->second.bytes != array.bytes()) {
    throw Failure(Status::not_allocated,
                  "the pointer is not a whole pinned array, or that was already freed");
  }
  const auto taken = pinned_arrays().by_address.extract(found);
  held.unlock();
  taken.mapped().free();
}

}  // namespace fcuda::engine
