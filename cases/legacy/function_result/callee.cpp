extern "C" double gpusum_(const int* n, const double* x) {
  double sum = 0;
  for (int i = 0; i < *n; ++i) sum += x[i];
  return sum;
}
