module plain_pointer
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    real(c_double) function add_ends(x, n) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: x(*)
      integer(c_int), value :: n
    end function add_ends
  end interface

contains

  real(c_double) function ends_of(n, values) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: values(n)

    ends_of = add_ends(values, n)
  end function ends_of

end module plain_pointer
