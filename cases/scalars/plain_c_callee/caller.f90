module plain_c_callee
  use, intrinsic :: iso_c_binding, only: c_double, c_int64_t
  implicit none
  private

  interface
    real(c_double) function scale_and_count(factor, x, increment, counter) bind(c)
      import :: c_double, c_int64_t
      implicit none
      real(c_double), value :: factor
      real(c_double), intent(in) :: x
      integer(c_int64_t), value :: increment
      integer(c_int64_t), intent(inout) :: counter
    end function scale_and_count
  end interface

contains

  subroutine call_plain_c(factor, x, increment, counter, scaled) bind(c)
    real(c_double), intent(in) :: factor, x
    integer(c_int64_t), intent(in) :: increment
    integer(c_int64_t), intent(inout) :: counter
    real(c_double), intent(out) :: scaled

    scaled = scale_and_count(factor, x, increment, counter)
  end subroutine call_plain_c

end module plain_c_callee
