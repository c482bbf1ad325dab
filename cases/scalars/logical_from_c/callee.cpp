extern "C" void test_sign(int number, bool* is_positive) { *is_positive = number > 0; }
