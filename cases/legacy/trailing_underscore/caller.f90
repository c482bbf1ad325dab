module trailing_underscore
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

contains

  subroutine scale_without_interface(n, factor, x, status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    integer(c_int), intent(out) :: status
    external :: GPUSCL

    call GPUSCL(n, factor, x, status)
  end subroutine scale_without_interface

end module trailing_underscore
