module contiguous_dummy
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function scale_contiguous(x, factor) bind(c)
      import
      implicit none
      real(c_double), intent(inout), contiguous :: x(:)
      real(c_double), value :: factor
    end function scale_contiguous
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    status = scale_contiguous(x(1::2), factor)
    if (status == 0) status = scale_contiguous(x(2::2), factor)
  end function scale_array

end module contiguous_dummy
