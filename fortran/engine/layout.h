#pragma once

#include <array>
#include <cstdint>

// What Fortran hands to the engine. fcuda_engine.f90 declares the same types.
namespace fcuda::engine {

constexpr int most_dimensions = 31;

// fcuda_engine.f90 has the same numbers.
enum class Type : std::int64_t {
  unknown,
  integer,
  real,
  complex,
  logical,
  character,
  other,
  logical_of_all_ones,  // of a compiler whose true is -1 unless a flag says otherwise
};

enum class Flaw : std::int64_t {
  none,
  assumed_size,
  empty_or_assumed_size,  // gfortran describes a(2:0) and a(*) alike
  foreign_descriptor,
  address_in_place_of_pointer,  // gfortran, for a scalar c_ptr
};

// An array, free of any one compiler's descriptor.
struct Layout {
  char* base;
  std::int64_t element_bytes;
  Type type;
  Flaw flaw;
  std::int64_t rank;
  std::array<std::int64_t, most_dimensions> extents;
  std::array<std::int64_t, most_dimensions> strides;  // in bytes
};

// One row of a ragged array.
struct Row {
  char* base;
  std::int64_t element_bytes;  // 0 in a row that fcuda_row_of did not make
  Type type;
  std::int64_t count;
  std::int64_t stride;  // in bytes
};

}  // namespace fcuda::engine
