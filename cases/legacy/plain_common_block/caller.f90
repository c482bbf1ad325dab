module plain_common_block
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double) :: scaling
    integer(c_int) :: count
    common /PARAMS/ scaling, count
    external :: gpuscl

    scaling = factor
    count = n
    call gpuscl(x, status)
  end function scale_array

end module plain_common_block
