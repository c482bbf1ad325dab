module absent_or_assumed_size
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

  subroutine describe_each(values, extents) bind(c)
    real(c_double), intent(in) :: values(2, *)
    integer(c_int), intent(out) :: extents(2)

    extents = [last_extent(), last_extent(values)]
  end subroutine describe_each

end module absent_or_assumed_size
