extern "C" char choose_operation(int transposed);

extern "C" int code_of_choice(int transposed) { return choose_operation(transposed); }
