#include <cuComplex.h>
#include <cstring>

struct Term {
  int order;
  cuDoubleComplex weight;
};

// Copied, because a Fortran variable need not be aligned as Term is.
extern "C" void read_weight(const void* terms, double* parts) {
  Term first;
  std::memcpy(&first, terms, sizeof first);
  parts[0] = first.weight.x;
  parts[1] = first.weight.y;
}
