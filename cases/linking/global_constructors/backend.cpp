#include "scale.h"

extern int (*backend)(double* x, double factor, int n);

static const struct Registration {
  Registration() noexcept { backend = scale_on_gpu; }
} registration;
