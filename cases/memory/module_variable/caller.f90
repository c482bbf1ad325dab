module module_variable
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  real(c_double), bind(c, name="time_step"), public :: time_step

  interface
    integer(c_int) function scale_by_time_step(x, n) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      integer(c_int), value :: n
    end function scale_by_time_step
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)

    time_step = factor
    status = scale_by_time_step(x, n)
  end function scale_array

end module module_variable
