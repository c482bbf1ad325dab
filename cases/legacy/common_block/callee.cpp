#include "scale.h"

struct Settings {
  double multiplier;
  int count;
};

extern "C" Settings settings;

extern "C" int scale_by_settings(double* x) { return scale_on_gpu(x, settings.multiplier, settings.count); }
