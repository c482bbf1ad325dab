/* For C and CUDA C++ functions that fcuda_pipeline calls. */
#ifndef FCUDA_H
#define FCUDA_H

#include <stdint.h> /* NOLINT(modernize-deprecated-headers): this is C as well */

/* NOLINTBEGIN(modernize-avoid-c-arrays) */
struct fcuda_chunk {
  void* in[4];                /* device addresses of this chunk of in1 to in4; null where absent */
  void* out[4];               /* likewise out1 to out4 */
  void* inout[4];             /* likewise inout1 to inout4 */
  int64_t offset;             /* how many elements come before this chunk */
  int64_t count;              /* how many elements it has; at least 1 */
  struct CUstream_st* stream; /* a cudaStream_t: launch into it */
  void* context;              /* as given to fcuda_pipeline */
};
/* NOLINTEND(modernize-avoid-c-arrays) */

#endif
