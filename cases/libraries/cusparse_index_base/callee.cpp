#include <cuda_runtime_api.h>
#include <cusparse.h>
#include <cstddef>

// For a matrix of n rows with n entries.
extern "C" int sparse_product(int n, int* rows, int* columns, double* values, double* x, double* y,
                              cusparseIndexBase_t base) {
  cusparseHandle_t handle = nullptr;
  cusparseSpMatDescr_t a = nullptr;
  cusparseDnVecDescr_t in = nullptr;
  cusparseDnVecDescr_t out = nullptr;
  const double one = 1;
  const double zero = 0;
  const auto as_is = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const auto method = CUSPARSE_SPMV_ALG_DEFAULT;
  size_t bytes = 0;
  void* work = nullptr;
  int status = cusparseCreate(&handle);
  if (status == 0)
    status = cusparseCreateCsr(&a, n, n, n, rows, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                               base, CUDA_R_64F);
  if (status == 0) status = cusparseCreateDnVec(&in, n, x, CUDA_R_64F);
  if (status == 0) status = cusparseCreateDnVec(&out, n, y, CUDA_R_64F);
  if (status == 0)
    status = cusparseSpMV_bufferSize(handle, as_is, &one, a, in, &zero, out, CUDA_R_64F, method, &bytes);
  if (status == 0) status = cudaMalloc(&work, bytes);
  if (status == 0) status = cusparseSpMV(handle, as_is, &one, a, in, &zero, out, CUDA_R_64F, method, work);
  cudaFree(work);
  cusparseDestroyDnVec(in);
  cusparseDestroyDnVec(out);
  cusparseDestroySpMat(a);
  cusparseDestroy(handle);
  return status;
}
