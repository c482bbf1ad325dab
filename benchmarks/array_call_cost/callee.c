double add_first(double total, const double* steps) { return total + steps[0]; }
