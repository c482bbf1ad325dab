struct Stencil {
  int order;
  double weights[2][3];
};

extern "C" double weight_at(const Stencil* s, int i, int j) { return s->weights[j][i]; }
