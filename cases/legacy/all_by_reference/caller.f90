module all_by_reference
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    external :: gpuscl

    call gpuscl(x, -factor, n + 0, -1, status)
  end function scale_array

end module all_by_reference
