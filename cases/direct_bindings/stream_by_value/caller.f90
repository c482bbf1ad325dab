module stream_by_value
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use cuda_stream_calls, only: cuda_stream_destroy
  use scale_calls, only: from_device, launch_scale, to_device
  implicit none
  private

  interface
    integer(c_int) function create(created) bind(c, name="cudaStreamCreate")
      import
      implicit none
      type(c_ptr), intent(out) :: created
    end function create

    integer(c_int) function synchronize(awaited) bind(c, name="cudaStreamSynchronize")
      import
      implicit none
      type(c_ptr), value :: awaited
    end function synchronize
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: stream, device_x

    status = create(stream)
    if (status == 0) status = to_device(x, n, device_x)
    if (status == 0) status = launch_scale(device_x, factor, n, stream)
    if (status == 0) status = synchronize(stream)
    if (status == 0) status = from_device(device_x, x, n)
    if (status == 0) status = cuda_stream_destroy(stream)
  end function scale_array

end module stream_by_value
