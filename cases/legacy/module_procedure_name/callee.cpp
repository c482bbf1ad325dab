extern "C" void solver_labelled(int* n);

extern "C" int call_back(int n) {
  solver_labelled(&n);
  return n;
}
