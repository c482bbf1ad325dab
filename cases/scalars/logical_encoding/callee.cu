// C++ may assume that a bool holds 0 or 1, and add its byte as it is.
extern "C" int count_flags(const bool* flags, int n) {
  int count = 0;
  for (int i = 0; i < n; ++i) count += static_cast<int>(flags[i]);
  return count;
}
