#pragma once

#include <array>
#include <cstdint>

// What Fortran hands to the engine. fcuda_engine.f90 declares the same types.
namespace fcuda::engine {

constexpr int most_dimensions = 31;

// An array, free of any one compiler's descriptor.
struct Layout {
  char* base;
  std::int64_t element_bytes;
  std::int64_t rank;  // negative if the descriptor was not of the kind that the module was built for
  std::array<std::int64_t, most_dimensions> extents;
  std::array<std::int64_t, most_dimensions> strides;  // in bytes
};

// One row of a ragged array.
struct Row {
  char* base;
  std::int64_t element_bytes;  // 0 in a row that fcuda_row_of did not make
  std::int64_t count;
  std::int64_t stride;  // in bytes
};

}  // namespace fcuda::engine
