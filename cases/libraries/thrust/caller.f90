module thrust
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use scale_calls, only: from_device, to_device
  implicit none
  private

  interface
    integer(c_int) function thrust_scale(device_x, factor, n) bind(c)
      import
      implicit none
      type(c_ptr), value :: device_x
      real(c_double), value :: factor
      integer(c_int), value :: n
    end function thrust_scale
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: device_x

    status = to_device(x, n, device_x)
    if (status == 0) status = thrust_scale(device_x, factor, n)
    if (status == 0) status = from_device(device_x, x, n)
  end function scale_array

end module thrust
