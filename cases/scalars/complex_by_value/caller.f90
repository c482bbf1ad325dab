module complex_by_value
  use, intrinsic :: iso_c_binding, only: c_double_complex, c_float_complex
  implicit none
  private

  interface
    complex(c_float_complex) function add_narrow(a, b) bind(c)
      import
      implicit none
      complex(c_float_complex), value :: a
      complex(c_float_complex), intent(in) :: b
    end function add_narrow

    complex(c_double_complex) function add_wide(a, b) bind(c)
      import
      implicit none
      complex(c_double_complex), value :: a
      complex(c_double_complex), intent(in) :: b
    end function add_wide
  end interface

contains

  subroutine double_both(z, w, twice_z, twice_w) bind(c)
    complex(c_float_complex), intent(in) :: z
    complex(c_double_complex), intent(in) :: w
    complex(c_float_complex), intent(out) :: twice_z
    complex(c_double_complex), intent(out) :: twice_w

    twice_z = add_narrow(z, z)
    twice_w = add_wide(w, w)
  end subroutine double_both

end module complex_by_value
