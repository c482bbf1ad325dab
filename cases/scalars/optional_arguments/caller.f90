module optional_arguments
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function scale_or_keep(x, n, factor) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      integer(c_int), value :: n
      real(c_double), intent(in), optional :: factor
    end function scale_or_keep
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)

    status = forward(x)
    if (status == 0) status = forward(x, factor)
  end function scale_array

  integer(c_int) function forward(x, by)
    real(c_double), intent(inout) :: x(:)
    real(c_double), intent(in), optional :: by

    forward = scale_or_keep(x, size(x), by)
  end function forward

end module optional_arguments
