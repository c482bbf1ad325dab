module default_integer_8
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function scale_picked(x, factor, picks, count) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      real(c_double), value :: factor
      integer(c_int), intent(in) :: picks(*)
      integer(c_int), value :: count
    end function scale_picked
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    integer(c_int) :: order(n)
    integer :: i

    order = [(int(n - i, c_int), i=1, n)]
    status = scale_picked(x, factor, order, n)
  end function scale_array

end module default_integer_8
