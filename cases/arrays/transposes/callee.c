void multiply(const double a[2][3], const double* x, double* y) {
  for (int i = 0; i < 3; ++i) y[i] = a[0][i] * x[0] + a[1][i] * x[1];
}

// Written for C's matrices.
void multiply_row_major(const double a[3][2], const double* x, double* y) {
  for (int i = 0; i < 3; ++i) y[i] = a[i][0] * x[0] + a[i][1] * x[1];
}
