module pointer_in_integer
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_intptr_t
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    integer(c_intptr_t) :: address
    external :: devput, devscl

    call devput(x, n, address, status)
    if (status == 0) call devscl(address, factor, x, n, status)
  end function scale_array

end module pointer_in_integer
