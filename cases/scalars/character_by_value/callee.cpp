extern "C" char shift_letter(char letter, int steps) { return static_cast<char>(letter + steps); }
