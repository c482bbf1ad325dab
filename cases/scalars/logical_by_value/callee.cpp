extern "C" bool exactly_one(bool a, bool b) {
  // Through volatile, so that the bytes are added as they came.
  const volatile int first = static_cast<int>(a);
  return first + static_cast<int>(b) == 1;
}
