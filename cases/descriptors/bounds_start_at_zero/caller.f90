module bounds_start_at_zero
  use, intrinsic :: iso_c_binding, only: c_double
  implicit none
  private

  interface
    real(c_double) function second_element(x) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: x(5:)
    end function second_element
  end interface

contains

  real(c_double) function second_of(values) bind(c)
    real(c_double), intent(in) :: values(-3:3)

    second_of = second_element(values)
  end function second_of

end module bounds_start_at_zero
