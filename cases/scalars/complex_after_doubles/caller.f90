module complex_after_doubles
  use, intrinsic :: iso_c_binding, only: c_double, c_double_complex
  implicit none
  private

  interface
    subroutine take_parts(a, b, c, d, e, f, g, z, parts) bind(c)
      import :: c_double, c_double_complex
      implicit none
      real(c_double), value :: a, b, c, d, e, f, g
      complex(c_double_complex), value :: z
      real(c_double), intent(out) :: parts(3)
    end subroutine take_parts
  end interface

contains

  subroutine pass_complex_last(x, parts) bind(c)
    real(c_double), intent(in) :: x(9)
    real(c_double), intent(out) :: parts(3)

    call take_parts(x(1), x(2), x(3), x(4), x(5), x(6), x(7), cmplx(x(8), x(9), c_double_complex), parts)
  end subroutine pass_complex_last

end module complex_after_doubles
