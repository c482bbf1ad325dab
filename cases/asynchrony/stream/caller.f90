module stream_case
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_ptr, c_size_t, c_sizeof
  use cuda_runtime_calls, only: cuda_free, cuda_stream_synchronize, device_to_host
  use cuda_stream_calls, only: cuda_free_host, cuda_malloc_host, cuda_memcpy_async, cuda_stream_create, &
      cuda_stream_destroy, non_blocking
  use scale_calls, only: launch_pause, launch_scale, to_device
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: stream, host_x, device_x
    real(c_double), pointer, asynchronous :: pinned(:)
    integer(c_size_t) :: bytes

    bytes = n*c_sizeof(factor)
    status = cuda_stream_create(stream, non_blocking)
    if (status == 0) status = cuda_malloc_host(host_x, bytes)
    if (status == 0) status = to_device(x, n, device_x)
    if (status /= 0) return
    call c_f_pointer(host_x, pinned, [n])
    pinned = 0
    status = launch_pause(stream)
    if (status == 0) status = launch_scale(device_x, factor, n, stream)
    if (status == 0) status = cuda_memcpy_async(host_x, device_x, bytes, device_to_host, stream)
    if (status == 0) status = cuda_stream_synchronize(stream)
    x = pinned
    status = max(status, cuda_free(device_x), cuda_free_host(host_x), cuda_stream_destroy(stream))
  end function scale_array

end module stream_case
