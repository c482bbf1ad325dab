#include "scale.h"

using Operation = int(double* x, double factor, int n);

extern "C" Operation* find_operation(int number) { return number == 1 ? scale_on_gpu : nullptr; }
