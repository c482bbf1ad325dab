extern "C" int code_of(char letter) { return letter; }
