extern "C" double add_ends(const double* x, int n) { return x[0] + x[n - 1]; }
