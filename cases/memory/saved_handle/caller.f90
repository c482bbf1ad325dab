module saved_handle
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_null_ptr, c_ptr, c_sizeof
  use cuda_runtime_calls, only: cuda_free, cuda_malloc, cuda_memcpy, device_to_host, host_to_device
  use scale_calls, only: launch_scale
  implicit none
  private

contains

  integer(c_int) function scale_with_workspace(x, factor, n) result(status)
    integer(c_int), intent(in) :: n
    real(c_double), intent(inout), target :: x(n)
    real(c_double), intent(in) :: factor
    type(c_ptr), save :: workspace = c_null_ptr
    integer(c_int), save :: capacity = 0

    status = 0
    if (n > capacity) then
      status = cuda_free(workspace)
      if (status == 0) status = cuda_malloc(workspace, n*c_sizeof(factor))
      capacity = merge(n, 0, status == 0)
    end if
    if (status == 0) status = cuda_memcpy(workspace, c_loc(x), n*c_sizeof(factor), host_to_device)
    if (status == 0) status = launch_scale(workspace, factor, n, c_null_ptr)
    if (status == 0) status = cuda_memcpy(c_loc(x), workspace, n*c_sizeof(factor), device_to_host)
  end function scale_with_workspace

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)

    status = scale_with_workspace(x(:10), factor, 10)
    if (status == 0) status = scale_with_workspace(x(11:), factor, n - 10)
  end function scale_array

end module saved_handle
