module device_offsets
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int, c_loc, c_null_ptr, c_ptr
  use scale_calls, only: from_device, launch_scale, to_device
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: device_x
    real(c_double), pointer :: on_device(:)

    status = to_device(x, n, device_x)
    if (status /= 0) return
    call c_f_pointer(device_x, on_device, [n])
    status = launch_scale(c_loc(on_device(1)), factor, 100, c_null_ptr)
    if (status == 0) status = launch_scale(c_loc(on_device(101)), factor, n - 100, c_null_ptr)
    if (status == 0) status = from_device(device_x, x, n)
  end function scale_array

end module device_offsets
