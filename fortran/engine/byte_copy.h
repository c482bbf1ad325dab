#pragma once

#include <cstddef>
#include <span>

namespace fcuda::engine {

enum class Direction { upload, download };

// Streaming stores bypass the cache. That spares reading the destination first, and the GPU reads memory
// faster than it reads a core's private cache.
enum class Stores { cached, streaming };

constexpr std::size_t shortest_streamed_run = 512;
constexpr std::size_t widest_prefetched_stride = 1024;  // by the CPU itself

// Copies `count` runs of `run_bytes` each.
void copy_runs(char* to, std::ptrdiff_t to_stride, const char* from, std::ptrdiff_t from_stride,
               std::size_t run_bytes, std::size_t count, Stores stores);

// Packs or unpacks `count` tiles that lie `stride` apart, each with a run at each of its `places`.
void copy_tiles(Direction direction, char* first, std::ptrdiff_t stride,
                std::span<const std::ptrdiff_t> places, char* packed, std::size_t run_bytes,
                std::size_t count);

// Must come between streaming stores and telling another thread or the GPU about them.
void finish_stores();

// Whether this CPU can move data from a core's private cache to the shared one, and the hint to do so.
bool can_demote();
void demote(char* first, std::size_t bytes);

}  // namespace fcuda::engine
