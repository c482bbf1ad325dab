module events
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_ptr, c_sizeof
  use cuda_runtime_calls, only: cuda_free, cuda_stream_synchronize, device_to_host
  use cuda_stream_calls, only: cuda_memcpy_async, cuda_stream_create, cuda_stream_destroy, non_blocking
  use scale_calls, only: launch_pause, launch_scale, to_device
  implicit none
  private

  interface
    integer(c_int) function cuda_event_create(event) bind(c, name="cudaEventCreate")
      import
      implicit none
      type(c_ptr), intent(out) :: event
    end function cuda_event_create

    integer(c_int) function cuda_event_record(event, stream) bind(c, name="cudaEventRecord")
      import
      implicit none
      type(c_ptr), value :: event, stream
    end function cuda_event_record

    integer(c_int) function cuda_stream_wait_event(stream, event, flags) bind(c, name="cudaStreamWaitEvent")
      import
      implicit none
      type(c_ptr), value :: stream, event
      integer(c_int), value :: flags
    end function cuda_stream_wait_event

    integer(c_int) function cuda_event_destroy(event) bind(c, name="cudaEventDestroy")
      import
      implicit none
      type(c_ptr), value :: event
    end function cuda_event_destroy
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(c_ptr) :: compute, copies, scaled, device_x

    status = max(cuda_stream_create(compute, non_blocking), cuda_stream_create(copies, non_blocking))
    if (status == 0) status = cuda_event_create(scaled)
    if (status == 0) status = to_device(x, n, device_x)
    if (status == 0) status = launch_pause(compute)
    if (status == 0) status = launch_scale(device_x, factor, n, compute)
    if (status == 0) status = cuda_event_record(scaled, compute)
    if (status == 0) status = cuda_stream_wait_event(copies, scaled, 0)
    if (status == 0) status = cuda_memcpy_async(c_loc(x), device_x, n*c_sizeof(factor), device_to_host, copies)
    if (status == 0) status = cuda_stream_synchronize(copies)
    if (status == 0) status = max(cuda_free(device_x), cuda_event_destroy(scaled))
    if (status == 0) status = max(cuda_stream_destroy(compute), cuda_stream_destroy(copies))
  end function scale_array

end module events
