module polling
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_null_ptr, c_ptr
  use scale_calls, only: from_device, launch_pause, launch_scale, to_device
  implicit none
  private

  interface
    integer(c_int) function cuda_stream_query(stream) bind(c, name="cudaStreamQuery")
      import
      implicit none
      type(c_ptr), value :: stream
    end function cuda_stream_query
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    integer(c_int), parameter :: not_ready = 600
    type(c_ptr) :: device_x

    status = to_device(x, n, device_x)
    if (status == 0) status = launch_pause(c_null_ptr)
    if (status == 0) status = launch_scale(device_x, factor, n, c_null_ptr)
    if (status == 0) status = cuda_stream_query(c_null_ptr)
    do while (status == not_ready)
      status = cuda_stream_query(c_null_ptr)
    end do
    if (status == 0) status = from_device(device_x, x, n)
  end function scale_array

end module polling
