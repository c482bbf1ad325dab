module small_result
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  type, bind(c) :: extremum
    real(c_double) :: value
    integer(c_int) :: position
  end type extremum

  interface
    type(extremum) function find_largest(x, n) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: x(*)
      integer(c_int), value :: n
    end function find_largest
  end interface

contains

  subroutine largest_of(n, x, largest, position) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(out) :: largest
    integer(c_int), intent(out) :: position
    type(extremum) :: found

    found = find_largest(x, n)
    largest = found%value
    position = found%position
  end subroutine largest_of

end module small_result
