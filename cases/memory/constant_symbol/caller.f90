module constant_symbol
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use scale_calls, only: from_device, to_device
  implicit none
  private

  interface
    integer(c_int) function set_coefficients(values) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: values(2)
    end function set_coefficients

    integer(c_int) function launch_line(device_x, n) bind(c)
      import
      implicit none
      type(c_ptr), value :: device_x
      integer(c_int), value :: n
    end function launch_line
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: device_x

    status = to_device(x, n, device_x)
    if (status == 0) status = set_coefficients([factor, 0.0_c_double])
    if (status == 0) status = launch_line(device_x, n)
    if (status == 0) status = from_device(device_x, x, n)
  end function scale_array

end module constant_symbol
