extern "C" float add_pair(const float* pair) { return pair[0] + pair[1]; }
