module lower_bounds
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use scale_calls, only: scale_on_gpu
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double), allocatable :: u(:)

    allocate (u(-1:n + 2))
    u = 0
    u(1:n) = x
    status = scale_on_gpu(u(1), factor, n)
    x = u(1:n)
  end function scale_array

end module lower_bounds
