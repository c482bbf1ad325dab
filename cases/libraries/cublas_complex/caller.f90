module cublas_complex
  use, intrinsic :: iso_c_binding, only: c_double, c_double_complex, c_int, c_ptr
  use scale_calls, only: from_device, to_device
  use cublas_handles, only: cublas_create, cublas_destroy
  implicit none
  private

  interface
    integer(c_int) function cublas_zscal(handle, n, alpha, x, incx) bind(c, name="cublasZscal_v2")
      import
      implicit none
      type(c_ptr), value :: handle, x
      integer(c_int), value :: n, incx
      complex(c_double_complex), intent(in) :: alpha
    end function cublas_zscal
  end interface

contains

  ! Multiplies the complex numbers whose parts are in x by i times the factor.
  integer(c_int) function rotate_and_scale(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(2, n)
    complex(c_double_complex), allocatable :: alpha
    type(c_ptr) :: handle, device_x

    allocate (alpha)
    alpha = cmplx(0, factor, c_double_complex)
    status = cublas_create(handle)
    if (status == 0) status = to_device(x, 2*n, device_x)
    if (status == 0) status = cublas_zscal(handle, n, alpha, device_x, 1)
    if (status == 0) status = from_device(device_x, x, 2*n)
    if (status == 0) status = cublas_destroy(handle)
  end function rotate_and_scale

end module cublas_complex
