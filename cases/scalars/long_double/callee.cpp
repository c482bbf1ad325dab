extern "C" long double add_wide(long double a, const long double* b) { return a + *b; }
