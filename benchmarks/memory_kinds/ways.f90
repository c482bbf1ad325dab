module memory_kinds_ways
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_null_ptr, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_memcpy, cuda_stream_synchronize, device_to_host, host_to_device
  use scale_calls, only: launch_scale
  implicit none
  private

contains

  ! Each fills x on the host, doubles it on the GPU, and reads it into y on the host.
  integer(c_int) function with_copies(source, x, y, n, device_x) result(status) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(in) :: source(*)
    real(c_double), intent(inout), target :: x(*)
    real(c_double), intent(inout) :: y(*)
    type(c_ptr), value :: device_x

    call host_copy(source, x, n)
    status = cuda_memcpy(device_x, c_loc(x(1)), 8*int(n, c_size_t), host_to_device)
    if (status == 0) status = launch_scale(device_x, 2.0_c_double, n, c_null_ptr)
    if (status == 0) status = cuda_memcpy(c_loc(x(1)), device_x, 8*int(n, c_size_t), device_to_host)
    call host_copy(x, y, n)
  end function with_copies

  integer(c_int) function in_place(source, x, y, n, device_x) result(status) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(in) :: source(*)
    real(c_double), intent(inout), target :: x(*)
    real(c_double), intent(inout) :: y(*)
    type(c_ptr), value :: device_x

    call host_copy(source, x, n)
    status = launch_scale(device_x, 2.0_c_double, n, c_null_ptr)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
    call host_copy(x, y, n)
  end function in_place

  subroutine host_copy(from, to, n)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: from(*)
    real(c_double), intent(inout) :: to(*)

    to(:n) = from(:n)
  end subroutine host_copy

end module memory_kinds_ways
