#include <stdarg.h>

double add_all(int count, ...) {
  va_list values;
  va_start(values, count);
  double sum = 0;
  while (count-- > 0) sum += va_arg(values, double);
  va_end(values);
  return sum;
}

double add_two_floats(int count, float a, float b) { return add_all(count, a, b); }
