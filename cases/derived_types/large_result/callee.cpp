struct Moments {
  double count, total, squares;
};

extern "C" Moments moments_of(const double* x, int n) {
  Moments m{};
  for (int i = 0; i < n; ++i) m = {m.count + 1, m.total + x[i], m.squares + x[i] * x[i]};
  return m;
}
