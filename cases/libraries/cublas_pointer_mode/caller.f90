module cublas_pointer_mode
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use cuda_runtime_calls, only: cuda_free
  use scale_calls, only: from_device, to_device
  use cublas_handles, only: cublas_create, cublas_destroy
  implicit none
  private

  interface
    integer(c_int) function set_pointer_mode(handle, mode) bind(c, name="cublasSetPointerMode_v2")
      import
      implicit none
      type(c_ptr), value :: handle
      integer(c_int), value :: mode
    end function set_pointer_mode

    integer(c_int) function cublas_dscal(handle, n, alpha, x, incx) bind(c, name="cublasDscal_v2")
      import
      implicit none
      type(c_ptr), value :: handle, alpha, x
      integer(c_int), value :: n, incx
    end function cublas_dscal
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    integer(c_int), parameter :: on_device = 1
    type(c_ptr) :: handle, device_x, device_factor

    status = cublas_create(handle)
    if (status == 0) status = max(to_device(x, n, device_x), to_device([factor], 1, device_factor))
    if (status == 0) status = set_pointer_mode(handle, on_device)
    if (status == 0) status = cublas_dscal(handle, n, device_factor, device_x, 1)
    if (status == 0) status = from_device(device_x, x, n)
    if (status == 0) status = max(cuda_free(device_factor), cublas_destroy(handle))
  end function scale_array

end module cublas_pointer_mode
