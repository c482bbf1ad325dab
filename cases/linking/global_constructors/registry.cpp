int (*backend)(double* x, double factor, int n) = nullptr;

extern "C" int run_registered(double* x, double factor, int n) {
  return backend != nullptr ? backend(x, factor, n) : 0;
}
