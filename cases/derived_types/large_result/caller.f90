module large_result
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  type, bind(c) :: moments
    real(c_double) :: count, total, squares
  end type moments

  interface
    type(moments) function moments_of(x, n) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: x(*)
      integer(c_int), value :: n
    end function moments_of
  end interface

contains

  subroutine summarise(n, x, summary) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(out) :: summary(3)
    type(moments) :: m

    m = moments_of(x, n)
    summary = [m%count, m%total, m%squares]
  end subroutine summarise

end module large_result
