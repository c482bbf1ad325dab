module default_real_8
  use, intrinsic :: iso_c_binding, only: c_double, c_float
  implicit none
  private

  interface
    real(c_float) function add_pair(pair) bind(c)
      import
      implicit none
      real(c_float), intent(in) :: pair(2)
    end function add_pair
  end interface

contains

  real(c_double) function add_a_half(x) bind(c)
    real(c_float), intent(in) :: x
    real(c_float) :: terms(2)

    terms(1) = x
    terms(2) = 0.5
    add_a_half = add_pair(terms)
  end function add_a_half

end module default_real_8
