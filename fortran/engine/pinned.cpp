#include "pinned.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "failure.h"
#include "page_watch.h"
#include "pins.h"

namespace fcuda::engine {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

Pinned::Pinned(std::size_t size, Use use) : bytes(size) {
  map(use);
  drop_dead_pins(data, std::max<std::size_t>(bytes, 1));  // the mapping may have their addresses
  if (use == Use::overflow) return;
  try {
    pin();
  } catch (const Failure&) {
    unmap();
    throw;
  }
}

void Pinned::map(Use use) {
  const bool is_huge = bytes >= huge_page / 2 && use != Use::overflow;
  // With room to start at a huge page, and to fill the last one.
  mapped_bytes_ = is_huge ? bytes + 2 * huge_page : std::max<std::size_t>(bytes, 1);
  const int sharing = use == Use::array && !fork_spares_pinned_pages() ? MAP_SHARED : MAP_PRIVATE;
  mapping_ = mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
  if (mapping_ == MAP_FAILED) throw Failure(Status::out_of_memory, "no host memory");
  if (is_huge) madvise(mapping_, mapped_bytes_, MADV_HUGEPAGE);
  if (use == Use::staging) madvise(mapping_, mapped_bytes_, MADV_DONTFORK);
  data =
      static_cast<char*>(mapping_) + (is_huge ? -reinterpret_cast<std::uintptr_t>(mapping_) % huge_page : 0);
}

void Pinned::pin() {
  context_ = Context::current();
  const std::size_t pinned_bytes = std::max<std::size_t>(bytes, 1);
  try {
    const Registration registration(data, pinned_bytes);
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, data));
    if (attributes.devicePointer == data) {
      registration_ = registration;
      return;
    }
    registration.end();
  } catch (const Failure& failure) {
    if (failure.status == Status::out_of_memory) throw;
  }
  // Some systems cannot register memory, or give it another address on the device.
  munmap(std::exchange(mapping_, nullptr), mapped_bytes_);
  void* address = nullptr;
  check(cudaHostAlloc(&address, pinned_bytes, cudaHostAllocPortable));
  data = static_cast<char*>(address);
}

void Pinned::free() const {
  if (registration_) registration_->end();
  if (mapping_ == nullptr && is_pinned()) check(cudaFreeHost(data));
  unmap();
}

void Pinned::unmap() const {
  if (mapping_ != nullptr) munmap(mapping_, mapped_bytes_);
}

}  // namespace fcuda::engine
