#include <complex.h>

// Seven doubles leave one of x86-64's eight floating-point argument registers, and z needs two.
void take_parts(double a, double b, double c, double d, double e, double f, double g, double complex z,
                double* parts) {
  parts[0] = creal(z);
  parts[1] = cimag(z);
  parts[2] = a + b + c + d + e + f + g;
}
