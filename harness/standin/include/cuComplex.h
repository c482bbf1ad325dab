// The stand-in's part of cuComplex.h. The types have CUDA's alignment, which is what Fortran trips over.
#pragma once

#include "cuda_runtime.h"

using cuDoubleComplex = double2;
