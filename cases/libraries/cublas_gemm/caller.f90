module cublas_gemm
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use cuda_runtime_calls, only: cuda_free
  use scale_calls, only: from_device, to_device
  use cublas_handles, only: cublas_create, cublas_destroy
  implicit none
  private

  interface
    integer(c_int) function dgemm(handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc) bind(c, &
        name="cublasDgemm_v2")
      import
      implicit none
      type(c_ptr), value :: handle, a, b, c
      integer(c_int), value :: op_a, op_b, m, n, k, lda, ldb, ldc
      real(c_double), intent(in) :: alpha, beta
    end function dgemm
  end interface

contains

  ! c = matmul(a(1:3, :), b)
  integer(c_int) function multiply(a, b, c) result(status) bind(c)
    real(c_double), intent(in) :: a(5, 2), b(2, 4)
    real(c_double), intent(inout) :: c(3, 4)
    integer(c_int), parameter :: as_is = 0
    type(c_ptr) :: handle, on_a, on_b, on_c

    status = cublas_create(handle)
    if (status == 0) status = max(to_device(a, 10, on_a), to_device(b, 8, on_b), to_device(c, 12, on_c))
    if (status == 0) status = dgemm(handle, as_is, as_is, 3, 4, 2, 1.0_c_double, on_a, size(a, 1), on_b, 2, &
        0.0_c_double, on_c, 3)
    if (status == 0) status = from_device(on_c, c, 12)
    if (status == 0) status = max(cuda_free(on_a), cuda_free(on_b), cublas_destroy(handle))
  end function multiply

end module cublas_gemm
