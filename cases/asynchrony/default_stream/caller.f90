module default_stream
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use cuda_stream_calls, only: cuda_stream_create, cuda_stream_destroy
  use scale_calls, only: from_device, launch_pause, launch_scale, to_device
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: stream, device_x

    status = cuda_stream_create(stream, 0)
    if (status == 0) status = to_device(x, n, device_x)
    if (status == 0) status = launch_pause(stream)
    if (status == 0) status = launch_scale(device_x, factor, n, stream)
    if (status == 0) status = from_device(device_x, x, n)
    if (status == 0) status = cuda_stream_destroy(stream)
  end function scale_array

end module default_stream
