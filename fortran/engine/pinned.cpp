#include "pinned.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>

#include "failure.h"

namespace fcuda::engine {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

// With room to start at a huge page, and to fill the last one.
std::size_t mapped_for(std::size_t bytes) { return bytes + 2 * huge_page; }

}  // namespace

Pinned::Pinned(std::size_t size) : bytes(size) {
  if (bytes >= huge_page / 2 && pin_huge_pages()) return;
  void* address = nullptr;
  check(cudaHostAlloc(&address, std::max<std::size_t>(bytes, 1), cudaHostAllocPortable));
  data = static_cast<char*>(address);
}

// Where the kernel gives huge pages, this takes a third of cudaHostAlloc's time, and uploads run faster.
bool Pinned::pin_huge_pages() {
  void* mapping =
      mmap(nullptr, mapped_for(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return false;
  madvise(mapping, mapped_for(bytes), MADV_HUGEPAGE);
  madvise(mapping, mapped_for(bytes), MADV_DONTFORK);  // after a fork, a write must not move the pages
  data = static_cast<char*>(mapping) + -reinterpret_cast<std::uintptr_t>(mapping) % huge_page;
  if (cudaHostRegister(data, bytes, cudaHostRegisterPortable) == cudaSuccess) {
    cudaPointerAttributes attributes{};
    if (cudaPointerGetAttributes(&attributes, data) == cudaSuccess && attributes.devicePointer == data) {
      mapping_ = mapping;
      return true;
    }
    cudaHostUnregister(data);
  }
  cudaGetLastError();
  munmap(mapping, mapped_for(bytes));
  return false;
}

void Pinned::free() const {
  if (mapping_ == nullptr) return check(cudaFreeHost(data));
  check(cudaDeviceSynchronize());
  check(cudaHostUnregister(data));
  munmap(mapping_, mapped_for(bytes));
}

}  // namespace fcuda::engine
