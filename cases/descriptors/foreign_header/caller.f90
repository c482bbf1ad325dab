module foreign_header
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function count_doubles(x) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: x(:)
    end function count_doubles
  end interface

contains

  integer(c_int) function count_array(n, values) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: values(n)

    count_array = count_doubles(values)
  end function count_array

end module foreign_header
