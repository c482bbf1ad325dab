#include "scale.h"

class Scaler {
 public:
  explicit Scaler(double factor) : factor_(factor) {}
  int apply(double* x, int n) const { return scale_on_gpu(x, factor_, n); }

 private:
  double factor_;
};

extern "C" Scaler* scaler_create(double factor) { return new Scaler(factor); }
extern "C" int scaler_apply(const Scaler* self, double* x, int n) { return self->apply(x, n); }
extern "C" void scaler_destroy(Scaler* handle) { delete handle; }
