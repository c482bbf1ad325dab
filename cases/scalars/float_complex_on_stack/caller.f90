module float_complex_on_stack
  use, intrinsic :: iso_c_binding, only: c_double, c_float_complex
  implicit none
  private

  interface
    real(c_double) function last_of(a, b, c, d, e, f, g, h, z, last) bind(c)
      import
      implicit none
      real(c_double), value :: a, b, c, d, e, f, g, h, last
      complex(c_float_complex), value :: z
    end function last_of
  end interface

contains

  real(c_double) function pass_after_complex(x, z, last) bind(c)
    real(c_double), intent(in) :: x, last
    complex(c_float_complex), intent(in) :: z

    pass_after_complex = last_of(x, x, x, x, x, x, x, x, z, last)
  end function pass_after_complex

end module float_complex_on_stack
