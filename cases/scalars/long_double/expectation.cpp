#include <fcuda/trial.h>

extern "C" int long_double_kind();
extern "C" void add_long_doubles(const long double* a, const long double* b, long double* total);

void fcuda_expectation(fcuda::Trial& trial) {
  if (long_double_kind() < 0) trial.skip("this compiler has no kind for long double");
  const long double a = trial.random<double>();
  const long double b = 0x1p-50L;  // lost in a double
  long double total = 0;
  add_long_doubles(&a, &b, &total);
  trial.expect("the sum less a", total - a, b);
}
