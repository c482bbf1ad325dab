extern "C" double negate_at(const double* address) { return -*address; }
