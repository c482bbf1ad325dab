#include <ISO_Fortran_binding.h>
#include <vector>
#include "scale.h"

extern "C" int scale_matrix(const CFI_cdesc_t* a, double factor) {
  const CFI_dim_t* dim = a->dim;
  const auto element = [&](CFI_index_t k) -> double& {
    const CFI_index_t offset = k % dim[0].extent * dim[0].sm + k / dim[0].extent * dim[1].sm;
    return *reinterpret_cast<double*>(static_cast<char*>(a->base_addr) + offset);
  };
  const auto n = static_cast<int>(dim[0].extent * dim[1].extent);
  std::vector<double> packed(n);
  for (int k = 0; k < n; ++k) packed[k] = element(k);
  const int status = scale_on_gpu(packed.data(), factor, n);
  for (int k = 0; k < n; ++k) element(k) = packed[k];
  return status;
}
