module real_literals
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use scale_calls, only: scale_on_gpu
  implicit none
  private

contains

  integer(c_int) function scale_by_a_tenth(n, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(inout) :: x(n)
    real(c_double) :: factor

    factor = 0.1_c_double
    status = scale_on_gpu(x, factor, n)
  end function scale_by_a_tenth

end module real_literals
