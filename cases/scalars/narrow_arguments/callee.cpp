// Deliberately wider than the Fortran dummy, to see what the caller left in the register.
extern "C" int whole_register(int narrow) { return narrow; }
