extern "C" float add_floats(float a, const float* b) { return a + *b; }
extern "C" double add_doubles(double c, const double* d) { return c + *d; }
