extern "C" void collect(double* seen, int i1, double x1, int i2, double x2, int i3, double x3, int i4,
                        double x4, int i5, double x5, int i6, double x6, int i7, double x7, double x8,
                        double x9, float s, int i8) {
  const auto note = [&](auto... values) { ((*seen++ = values), ...); };
  note(i1, x1, i2, x2, i3, x3, i4, x4, i5, x5, i6, x6, i7, x7, x8, x9, s, i8);
}
