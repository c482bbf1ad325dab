#include "call_loops.h"

extern "C" Loop by_value, by_reference, without_interface;
extern "C" [[gnu::weak]] Loop by_structure;
extern "C" double add_values(double total, double step);

namespace {

double from_cpp(const double* steps, int n) {
  double total = 0;
  for (int i = 0; i < n; ++i) total = add_values(total, steps[0]);
  return total;
}

}  // namespace

void fcuda_benchmark(fcuda::Bench& bench) {
  using fcuda::Role;
  measure_calls(bench, "call_cost",
                {{"by reference", by_reference, Role::usual},
                 {"by value", by_value},
                 {"with no interface", without_interface},
                 {"in a structure, by value", by_structure},
                 {"by value, C++", from_cpp, Role::limit}});
}
