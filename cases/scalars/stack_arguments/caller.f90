module stack_arguments
  use, intrinsic :: iso_c_binding, only: c_double, c_float, c_int
  implicit none
  private

  interface
    subroutine collect(seen, i1, x1, i2, x2, i3, x3, i4, x4, i5, x5, i6, x6, i7, x7, x8, x9, s, i8) bind(c)
      import
      implicit none
      real(c_double), intent(out) :: seen(18)
      integer(c_int), value :: i1, i2, i3, i4, i5, i6, i7, i8
      real(c_double), value :: x1, x2, x3, x4, x5, x6, x7, x8, x9
      real(c_float), value :: s
    end subroutine collect
  end interface

contains

  subroutine count_up(i, seen) bind(c)
    integer(c_int), intent(in) :: i
    real(c_double), intent(out) :: seen(18)
    real(c_double) :: x

    x = i
    call collect(seen, i, x + 1, i + 2, x + 3, i + 4, x + 5, i + 6, x + 7, i + 8, x + 9, i + 10, x + 11, i + 12, &
        x + 13, x + 14, x + 15, real(x + 16, c_float), i + 17)
  end subroutine count_up

end module stack_arguments
