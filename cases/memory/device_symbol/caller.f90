module device_symbol
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_null_ptr, c_ptr, c_sizeof
  use cuda_runtime_calls, only: cuda_memcpy, device_to_host, host_to_device
  use scale_calls, only: launch_scale
  implicit none
  private

  interface
    integer(c_int) function find_workspace(address) bind(c)
      import
      implicit none
      type(c_ptr), intent(out) :: address
    end function find_workspace
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(c_ptr) :: workspace

    status = find_workspace(workspace)
    if (status == 0) status = cuda_memcpy(workspace, c_loc(x), n*c_sizeof(factor), host_to_device)
    if (status == 0) status = launch_scale(workspace, factor, n, c_null_ptr)
    if (status == 0) status = cuda_memcpy(c_loc(x), workspace, n*c_sizeof(factor), device_to_host)
  end function scale_array

end module device_symbol
