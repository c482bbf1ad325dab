module launch_errors
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_ptr
  use scale_calls, only: from_device, to_device
  implicit none
  private

  interface
    integer(c_int) function try_scale(device_x, factor, n, threads) bind(c)
      import
      implicit none
      type(c_ptr), value :: device_x
      real(c_double), value :: factor
      integer(c_int), value :: n, threads
    end function try_scale
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    type(c_ptr) :: device_x
    integer(c_int) :: threads

    status = to_device(x, n, device_x)
    if (status /= 0) return
    threads = 4096
    do while (try_scale(device_x, factor, n, threads) /= 0 .and. threads > 1)
      threads = threads/2
    end do
    status = from_device(device_x, x, n)
  end function scale_array

end module launch_errors
