struct Box {
  double lower[3], upper[3];
};

extern "C" double grown_width(Box b, int axis, double margin) {
  volatile double& upper = b.upper[axis];
  upper = upper + margin;
  return upper - b.lower[axis];
}
