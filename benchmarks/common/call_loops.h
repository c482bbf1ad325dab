#pragma once

#include <fcuda/bench.h>

// Makes n calls, and returns n times steps[0].
using Loop = double(const double* steps, int n);

struct NamedLoop {
  const char* name;
  Loop* loop;  // null if its optional caller was left out
  fcuda::Role role = fcuda::Role::alternative;
};

inline void measure_calls(fcuda::Bench& bench, const char* table, std::initializer_list<NamedLoop> loops) {
  constexpr int calls = 10'000;
  const auto steps = bench.random_array<double>(64);
  double total = 0;
  const fcuda::Check check{[&] { total = 0; }, [&] { return total == calls * steps[0]; }};
  fcuda::Comparison comparison{.name = table, .ways = {}, .calls = calls};
  for (const NamedLoop& way : loops) {
    comparison.ways.push_back(fcuda::if_linked(
        way.loop, {way.name, way.role, [&] { total = way.loop(steps.data(), calls); }, check}));
  }
  bench.measure(comparison);
}
