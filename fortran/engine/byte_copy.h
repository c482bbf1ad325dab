#pragma once

#include <cstddef>

namespace fcuda::engine {

// Streaming stores bypass the cache, which spares reading the destination first. They pay when nothing
// will soon read the data from this core.
enum class Stores { cached, streaming };

void copy_bytes(char* to, const char* from, std::size_t bytes, Stores stores);

// Copies `count` runs of `run_bytes` each.
void copy_runs(char* to, std::ptrdiff_t to_stride, const char* from, std::ptrdiff_t from_stride,
               std::size_t run_bytes, std::size_t count, Stores stores);

// Must come between streaming stores and telling another thread or the GPU about them.
void finish_stores();

}  // namespace fcuda::engine
