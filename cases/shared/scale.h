#pragma once

// The small piece of GPU work that many cases share. Each function returns CUDA's status.
struct CUstream_st;

extern "C" {
// These two only queue their kernel.
int launch_scale(double* device_x, double factor, int n, CUstream_st* stream);
// Holds the stream up for some milliseconds, so that a missing wait shows every time.
int launch_pause(CUstream_st* stream);

// The first allocates device memory and fills it. The second copies it back and frees it.
int to_device(const double* x, int n, double** device_x);
int from_device(double* device_x, double* x, int n);

// All of it, for an array on the host.
int scale_on_gpu(double* x, double factor, int n);
}
