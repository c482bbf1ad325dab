#include <dlfcn.h>

// Open MPI and MPICH have this query. It is looked up at run time, so that any MPI links.
extern "C" int mpi_needs_host_memory() {
  const auto query = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "MPIX_Query_cuda_support"));
  return query == nullptr || query() == 0 ? 1 : 0;
}
