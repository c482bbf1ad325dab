// The only code that reads C descriptors. It is built once for each Fortran compiler, with that compiler's
// header.

#include <ISO_Fortran_binding.h>

#include "layout.h"

using fcuda::engine::Layout;

static_assert(CFI_MAX_RANK <= fcuda::engine::most_dimensions);

extern "C" void fcuda_describe(const CFI_cdesc_t* array, Layout* layout) {
  layout->base = static_cast<char*>(array->base_addr);
  layout->element_bytes = static_cast<std::int64_t>(array->elem_len);
  layout->rank = array->version == CFI_VERSION ? array->rank : -1;
  for (int i = 0; i < layout->rank; ++i) {
    layout->extents[i] = array->dim[i].extent;
    layout->strides[i] = array->dim[i].sm;
  }
}
