#include <fcuda/bench.h>

using Loop = double(const double* steps, int n);
extern "C" Loop by_value, by_reference, without_interface, by_explicit_shape, by_descriptor, by_copy_in;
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
  constexpr int calls = 10'000;
  const auto steps = bench.random_array<double>(64);
  double total = 0;
  const fcuda::Check check{[&] { total = 0; }, [&] { return total == calls * steps[0]; }};
  const auto way = [&](const char* name, Loop* loop, Role role = Role::alternative) {
    return fcuda::if_linked(loop, {name, role, [&, loop] { total = loop(steps.data(), calls); }, check});
  };
  bench.measure({.name = "call_cost",
                 .ways = {way("scalars by value, C++", from_cpp, Role::limit),
                          way("scalars by reference", by_reference, Role::usual),
                          way("scalars by value", by_value),
                          way("scalars with no interface", without_interface),
                          way("structure by value", by_structure),
                          way("explicit-shape array", by_explicit_shape),
                          way("strided section by descriptor", by_descriptor),
                          way("strided section copied in (32 doubles)", by_copy_in)},
                 .calls = calls});
}
