extern "C" void peek_(const int* flag, int* bits) { *bits = *flag; }
