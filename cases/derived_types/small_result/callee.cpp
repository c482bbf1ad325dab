struct Extremum {
  double value;
  int position;
};

extern "C" Extremum find_largest(const double* x, int n) {
  Extremum found{x[0], 1};
  for (int i = 1; i < n; ++i) {
    if (x[i] > found.value) found = {x[i], i + 1};
  }
  return found;
}
