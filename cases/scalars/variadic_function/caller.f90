module variadic_function
  use, intrinsic :: iso_c_binding, only: c_double, c_float, c_int
  implicit none
  private

  interface
    real(c_double) function add_two(count, a, b) bind(c, name="add_two_floats")
      import
      implicit none
      integer(c_int), value :: count
      real(c_float), value :: a, b
    end function add_two
  end interface

contains

  real(c_double) function add_floats(a, b) bind(c)
    real(c_float), intent(in) :: a, b

    add_floats = add_two(2, a, b)
  end function add_floats

end module variadic_function
