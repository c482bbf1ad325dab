#include <cstddef>
#include <vector>

// Much CUDA C++ needs the C++ library, if only for a static local or for new.
extern "C" size_t staging_bytes(int n) {
  static std::vector<double> staging;
  staging.resize(n);
  return staging.size() * sizeof(double);
}
