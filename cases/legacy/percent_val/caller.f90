module percent_val
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    external :: gpuscl

    call gpuscl(x, %val(factor), %val(n), status)
  end function scale_array

end module percent_val
