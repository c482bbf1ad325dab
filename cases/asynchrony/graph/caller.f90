module graph
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_long_long, c_ptr
  use cuda_runtime_calls, only: cuda_stream_synchronize
  use cuda_stream_calls, only: cuda_stream_create, cuda_stream_destroy
  use scale_calls, only: from_device, launch_scale, to_device
  use graph_calls, only: begin_capture, destroy_graph, destroy_instance, end_capture, instantiate, launch_graph
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: stream, device_x, recorded, step

    status = cuda_stream_create(stream, 0)
    if (status == 0) status = to_device(x, n, device_x)
    if (status == 0) status = launch_scale(device_x, factor, n, stream)
    if (status == 0) status = cuda_stream_synchronize(stream)
    if (status == 0) status = begin_capture(stream, 0)
    if (status == 0) status = launch_scale(device_x, -1.0_c_double, n, stream)
    if (status == 0) status = end_capture(stream, recorded)
    if (status == 0) status = instantiate(step, recorded, 0_c_long_long)
    if (status == 0) status = launch_graph(step, stream)
    if (status == 0) status = launch_graph(step, stream)
    if (status == 0) status = from_device(device_x, x, n)
    if (status == 0) status = max(destroy_instance(step), destroy_graph(recorded), cuda_stream_destroy(stream))
  end function scale_array

end module graph
