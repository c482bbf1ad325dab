module complex_part
  use, intrinsic :: iso_c_binding, only: c_double, c_double_complex
  implicit none
  private

  interface
    real(c_double) function sum_elements(x) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: x(:)
    end function sum_elements
  end interface

contains

  real(c_double) function sum_imaginary_parts(z) bind(c)
    complex(c_double_complex), intent(in) :: z(3)

    sum_imaginary_parts = sum_elements(z%im)
  end function sum_imaginary_parts

end module complex_part
