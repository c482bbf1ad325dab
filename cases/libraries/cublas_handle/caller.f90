module cublas_handle
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use scale_calls, only: from_device, to_device
  use cublas_handles, only: cublas_create, cublas_destroy
  implicit none
  private

  interface
    integer(c_int) function cublas_dscal(handle, n, alpha, x, incx) bind(c, name="cublasDscal_v2")
      import
      implicit none
      type(c_ptr), value :: handle, x
      integer(c_int), value :: n, incx
      real(c_double), intent(in) :: alpha
    end function cublas_dscal
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: handle, device_x

    status = cublas_create(handle)
    if (status == 0) status = to_device(x, n, device_x)
    if (status == 0) status = cublas_dscal(handle, n, factor, device_x, 1)
    if (status == 0) status = from_device(device_x, x, n)
    if (status == 0) status = cublas_destroy(handle)
  end function scale_array

end module cublas_handle
