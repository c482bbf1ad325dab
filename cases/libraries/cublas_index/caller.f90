module cublas_index
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use cuda_runtime_calls, only: cuda_free
  use scale_calls, only: to_device
  use cublas_handles, only: cublas_create, cublas_destroy
  implicit none
  private

  interface
    integer(c_int) function cublas_idamax(handle, n, x, incx, found) bind(c, name="cublasIdamax_v2")
      import
      implicit none
      type(c_ptr), value :: handle, x
      integer(c_int), value :: n, incx
      integer(c_int), intent(out) :: found
    end function cublas_idamax
  end interface

contains

  integer(c_int) function find_pivot(n, x, pivot) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(out) :: pivot
    type(c_ptr) :: handle, device_x
    integer(c_int) :: position

    status = cublas_create(handle)
    if (status == 0) status = to_device(x, n, device_x)
    if (status == 0) status = cublas_idamax(handle, n, device_x, 1, position)
    if (status == 0) pivot = x(position)
    if (status == 0) status = max(cuda_free(device_x), cublas_destroy(handle))
  end function find_pivot

end module cublas_index
