#include <complex.h>

float complex add_narrow(float complex a, const float complex* b) { return a + *b; }
double complex add_wide(double complex a, const double complex* b) { return a + *b; }
