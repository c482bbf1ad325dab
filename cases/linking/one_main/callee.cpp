#include "scale.h"

#ifdef WITH_TEST_DRIVER
int main() {
  double x = 1;
  return scale_on_gpu(&x, 2, 1);
}
#endif
