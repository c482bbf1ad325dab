module buffer_reuse
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_loc, c_null_ptr, c_ptr, c_sizeof
  use cuda_runtime_calls, only: cuda_malloc, cuda_stream_synchronize
  use cuda_stream_calls, only: cuda_free_host, cuda_malloc_host, cuda_memcpy_async
  use scale_calls, only: from_device, launch_pause, launch_scale
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: host_half, device_x
    real(c_double), pointer, asynchronous :: staged(:)
    real(c_double), pointer :: on_device(:)
    integer :: first

    status = cuda_malloc_host(host_half, n/2*c_sizeof(factor))
    if (status == 0) status = cuda_malloc(device_x, n*c_sizeof(factor))
    if (status == 0) status = launch_pause(c_null_ptr)
    if (status /= 0) return
    call c_f_pointer(host_half, staged, [n/2])
    call c_f_pointer(device_x, on_device, [n])
    do first = 1, n, n/2
      staged = x(first:first + n/2 - 1)
      if (status == 0) status = cuda_memcpy_async(c_loc(on_device(first)), host_half, n/2*c_sizeof(factor), 1, &
          c_null_ptr)
      if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
    end do
    if (status == 0) status = launch_scale(device_x, factor, n, c_null_ptr)
    if (status == 0) status = from_device(device_x, x, n)
    if (status == 0) status = cuda_free_host(host_half)
  end function scale_array

end module buffer_reuse
