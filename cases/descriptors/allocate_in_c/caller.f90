module allocate_in_c
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function scaled_copy(x, n, factor, copy) bind(c)
      import
      implicit none
      real(c_double), intent(in) :: x(*)
      integer(c_int), value :: n
      real(c_double), value :: factor
      real(c_double), allocatable, intent(out) :: copy(:)
    end function scaled_copy
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double), allocatable :: scaled(:)

    status = scaled_copy(x, n, factor, scaled)
    if (status == 0) x = scaled(0:n - 1)
    deallocate (scaled)
  end function scale_array

end module allocate_in_c
