struct Work {
  short sign;
  double* values;
  int count;
  double factor;
};

__global__ void do_work(Work task) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < task.count) task.values[i] *= task.sign * task.factor;
}

extern "C" int launch_work(const Work* task) {
  do_work<<<(task->count + 255) / 256, 256>>>(*task);
  return cudaGetLastError();
}
