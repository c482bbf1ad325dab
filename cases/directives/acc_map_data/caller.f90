module acc_map_data_case
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_loc, c_null_ptr, c_ptr, c_size_t, c_sizeof
  use cuda_runtime_calls, only: cuda_free, cuda_malloc, cuda_stream_synchronize
  use scale_calls, only: launch_scale
  implicit none
  private

  interface
    subroutine acc_map_data(host, device, bytes) bind(c)
      import
      implicit none
      type(c_ptr), value :: host, device
      integer(c_size_t), value :: bytes
    end subroutine acc_map_data

    subroutine acc_unmap_data(host) bind(c)
      import
      implicit none
      type(c_ptr), value :: host
    end subroutine acc_unmap_data
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout), target :: x(n)
    type(c_ptr) :: device_x

    status = cuda_malloc(device_x, n*c_sizeof(factor))
    if (status /= 0) return
    call acc_map_data(c_loc(x), device_x, n*c_sizeof(factor))
    !$acc update device(x)
    status = launch_scale(device_x, factor, n, c_null_ptr)
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
    !$acc update self(x)
    call acc_unmap_data(c_loc(x))
    if (status == 0) status = cuda_free(device_x)
  end function scale_array

end module acc_map_data_case
