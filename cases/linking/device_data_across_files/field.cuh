#pragma once

// Defined in owner.cu. To reach them from another file, compile both with -rdc=true and link with -dlink.
extern __device__ double field_last_shift;
extern __device__ double* field_values;
