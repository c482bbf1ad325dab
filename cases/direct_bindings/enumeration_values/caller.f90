module enumeration_values
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_null_ptr, c_ptr, c_size_t, c_sizeof
  use cuda_runtime_calls, only: cuda_free, cuda_malloc, cuda_memcpy
  use scale_calls, only: launch_scale
  implicit none
  private

  enum, bind(c)
    enumerator :: host_host, host_device, device_host, device_device, by_address
  end enum

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(c_ptr) :: first, second
    integer(c_size_t) :: bytes

    bytes = n*c_sizeof(factor)
    status = max(cuda_malloc(first, bytes), cuda_malloc(second, bytes))
    if (status == 0) status = cuda_memcpy(first, c_loc(x), bytes, host_device)
    if (status == 0) status = launch_scale(first, factor, n, c_null_ptr)
    if (status == 0) status = cuda_memcpy(second, first, bytes, device_device)
    if (status == 0) status = cuda_memcpy(c_loc(x), second, bytes, by_address)
    if (status == 0) status = max(cuda_free(first), cuda_free(second))
  end function scale_array

end module enumeration_values
