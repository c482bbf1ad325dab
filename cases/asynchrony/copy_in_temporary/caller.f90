module copy_in_temporary
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_null_ptr, c_ptr
  use cuda_runtime_calls, only: cuda_free, cuda_stream_synchronize
  use scale_calls, only: launch_scale, to_device
  implicit none
  private

  interface
    integer(c_int) function queue_download(device_x, x, n) bind(c)
      import
      implicit none
      type(c_ptr), value :: device_x
      real(c_double), intent(inout) :: x(*)
      integer(c_int), value :: n
    end function queue_download
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double), allocatable, asynchronous :: a(:, :)
    type(c_ptr) :: device_x

    allocate (a(n, n))
    a = 0
    status = to_device(x, n, device_x)
    if (status == 0) status = launch_scale(device_x, factor, n, c_null_ptr)
    if (status == 0) status = queue_download(device_x, a(:, 1), n)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
    x = a(:, 1)
    if (status == 0) status = cuda_free(device_x)
  end function scale_array

end module copy_in_temporary
