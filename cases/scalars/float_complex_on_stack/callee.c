#include <complex.h>

// Eight doubles use up x86-64's floating-point argument registers.
double last_of(double a, double b, double c, double d, double e, double f, double g, double h,
               float complex z, double last) {
  return a + b + c + d + e + f + g + h + cimagf(z) + last;
}
