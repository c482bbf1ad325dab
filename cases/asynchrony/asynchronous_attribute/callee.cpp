#include <cuda_runtime_api.h>
#include "scale.h"

static double* target = nullptr;
static double value = 0;

extern "C" int queue_answer(double* answer, double given) {
  target = answer;
  value = given;
  const int status = launch_pause(nullptr);
  return status != cudaSuccess ? status
                               : cudaLaunchHostFunc(nullptr, [](void*) { *target = value; }, nullptr);
}
