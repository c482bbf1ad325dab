#include <fcuda/trial.h>

extern "C" int round_trip(const int* n);
[[gnu::weak]] void gnu_style() asm("__solver_MOD_plain");
[[gnu::weak]] void intel_style() asm("solver_mp_plain_");
[[gnu::weak]] void flang_style() asm("_QMsolverPplain");

void fcuda_expectation(fcuda::Trial& trial) {
  const auto n = trial.random<int>();
  trial.expect("n", round_trip(&n), n + 1);
  if (gnu_style != nullptr) trial.observe("named __solver_MOD_plain", 1);
  if (intel_style != nullptr) trial.observe("named solver_mp_plain_", 1);
  if (flang_style != nullptr) trial.observe("named _QMsolverPplain", 1);
}
