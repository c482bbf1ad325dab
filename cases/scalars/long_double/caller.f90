module long_double
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_long_double
  implicit none
  private

  integer, parameter :: wide = merge(c_long_double, c_double, c_long_double > 0)

  interface
    real(wide) function add_wide(a, b) bind(c)
      import
      implicit none
      real(wide), value :: a
      real(wide), intent(in) :: b
    end function add_wide
  end interface

contains

  integer(c_int) function long_double_kind() bind(c)
    long_double_kind = c_long_double
  end function long_double_kind

  subroutine add_long_doubles(a, b, total) bind(c)
    real(wide), intent(in) :: a, b
    real(wide), intent(out) :: total

    total = add_wide(a, b)
  end subroutine add_long_doubles

end module long_double
