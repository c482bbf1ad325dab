#pragma once

#include <cstddef>

// C's true is 1. ifx and nvfortran set all bits, unless a flag of the user's says otherwise, and they test
// only the lowest.
namespace fcuda::engine {

void spell_logicals_for_c(char* values, std::size_t bytes, std::size_t element_bytes);
// As the last true value that the program uploaded was spelled; with all bits until there is one.
void spell_logicals_for_fortran(char* values, std::size_t bytes, std::size_t element_bytes);

}  // namespace fcuda::engine
