double* numbered_table(void) {
  static double table[3][4];
  for (int j = 0; j < 3; ++j) {
    for (int i = 0; i < 4; ++i) table[j][i] = 10 * i + j;
  }
  return &table[0][0];
}
