module absent_or_empty
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function last_extent(x) bind(c)
      import
      implicit none
      real(c_double), intent(in), optional :: x(..)
    end function last_extent
  end interface

contains

  subroutine describe_each(n, values, extents) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: values(2, *)
    integer(c_int), intent(out) :: extents(3)

    extents = [last_extent(), last_extent(values(1, n:1)), last_extent(values)]
  end subroutine describe_each

end module absent_or_empty
