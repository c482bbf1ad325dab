struct Point {
  double x, y;
};

extern "C" double rise_over(Point p);

extern "C" double call_with_point(double x, double y) { return 2 * rise_over({y, x}); }
