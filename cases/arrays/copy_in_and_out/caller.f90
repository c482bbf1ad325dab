module copy_in_and_out
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use scale_calls, only: scale_on_gpu
  implicit none
  private

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double), allocatable, target :: a(:, :)
    real(c_double), pointer :: row(:)

    allocate (a(3, n))
    a = 0
    row => a(2, :)
    row = x
    status = scale_on_gpu(row, factor, n)
    x = a(2, :)
  end function scale_array

end module copy_in_and_out
