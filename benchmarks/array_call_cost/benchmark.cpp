#include "call_loops.h"

extern "C" Loop by_explicit_shape, by_descriptor, by_copy_in;
extern "C" double add_first(double total, const double* steps);

namespace {

double from_cpp(const double* steps, int n) {
  double total = 0;
  for (int i = 0; i < n; ++i) total = add_first(total, steps);
  return total;
}

}  // namespace

void fcuda_benchmark(fcuda::Bench& bench) {
  using fcuda::Role;
  measure_calls(bench, "array_call_cost",
                {{"explicit shape", by_explicit_shape, Role::usual},
                 {"strided section by descriptor", by_descriptor},
                 {"strided section of 32 doubles, copied in", by_copy_in},
                 {"pointer, C++", from_cpp, Role::limit}});
}
