// Each does the least work that proves its arguments arrived.

struct Pair {
  double total, step;
};

double add_values(double total, double step) { return total + step; }

void add_references(double* total, const double* step) { *total += *step; }

void add_legacy_(double* total, const double* step) { *total += *step; }

// For a compiler that appends no underscore.
void add_legacy(double* total, const double* step) __attribute__((alias("add_legacy_")));

double add_pair(struct Pair pair) { return pair.total + pair.step; }
