module function_result
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

contains

  real(c_double) function add_up(n, x) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), external :: gpusum

    add_up = gpusum(n, x)
  end function add_up

end module function_result
