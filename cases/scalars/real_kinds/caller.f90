module real_kinds
  use, intrinsic :: iso_c_binding, only: c_double, c_float
  implicit none
  private

  interface
    real(c_float) function add_floats(a, b) bind(c)
      import
      implicit none
      real(c_float), value :: a
      real(c_float), intent(in) :: b
    end function add_floats

    real(c_double) function add_doubles(c, d) bind(c)
      import
      implicit none
      real(c_double), value :: c
      real(c_double), intent(in) :: d
    end function add_doubles
  end interface

contains

  subroutine add_both(s, t, x, y, sums) bind(c)
    real(c_float), intent(in) :: s, t
    real(c_double), intent(in) :: x, y
    real(c_double), intent(out) :: sums(2)

    sums(1) = add_floats(s, t)
    sums(2) = add_doubles(x, y)
  end subroutine add_both

end module real_kinds
