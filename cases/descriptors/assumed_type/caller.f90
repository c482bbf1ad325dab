module assumed_type
  use, intrinsic :: iso_c_binding, only: c_double, c_double_complex, c_float, c_int
  implicit none
  private

  interface
    integer(c_int) function classify(x) bind(c)
      import
      implicit none
      type(*), intent(in) :: x(..)
    end function classify
  end interface

contains

  subroutine classify_each(classes) bind(c)
    integer(c_int), intent(out) :: classes(4)
    integer(c_int) :: i(2)
    real(c_float) :: s(2)
    real(c_double) :: d(2)
    complex(c_double_complex) :: z(2)

    i = 0
    s = 0
    d = 0
    z = 0
    classes = [classify(i), classify(s), classify(d), classify(z)]
  end subroutine classify_each

end module assumed_type
