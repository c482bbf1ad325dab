#pragma once

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

namespace fcuda::engine {

// The values of `stat`. fcuda_errors.f90 names them for Fortran.
enum class Status : int {
  ok,
  bad_argument,
  size_mismatch,
  not_allocated,
  out_of_memory,
  cuda_failure,
  type_mismatch
};

class Failure : public std::runtime_error {
 public:
  Failure(Status kind, const std::string& message) : std::runtime_error(message), status(kind) {}
  Status status;
};

inline void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  cudaGetLastError();  // it is reported here, so the user's next check must not see it again
  throw Failure(error == cudaErrorMemoryAllocation ? Status::out_of_memory : Status::cuda_failure,
                std::string(cudaGetErrorString(error)) + " (" + cudaGetErrorName(error) + ")");
}

}  // namespace fcuda::engine
