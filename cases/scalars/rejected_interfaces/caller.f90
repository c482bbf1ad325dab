module rejected_interfaces
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function scale_in_mode(x, factor, n, mode) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      real(c_double), value :: factor
      integer(c_int), value :: n
      character(kind=c_char), intent(in) :: mode
    end function scale_in_mode
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)

    status = scale_in_mode(x, factor, n, "on")
  end function scale_array

end module rejected_interfaces
