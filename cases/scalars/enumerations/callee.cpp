enum Operation { keep, negate, halve = 10, triple };

extern "C" double apply(Operation operation, double x) {
  switch (operation) {
    case keep:
      return x;
    case negate:
      return -x;
    case halve:
      return x / 2;
    case triple:
      return 3 * x;
  }
  return 0;
}
