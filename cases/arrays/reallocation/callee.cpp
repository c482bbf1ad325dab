#include "scale.h"

static double* remembered = nullptr;

extern "C" void remember(double* address) { remembered = address; }
extern "C" int scale_remembered(double factor, int n) { return scale_on_gpu(remembered, factor, n); }
