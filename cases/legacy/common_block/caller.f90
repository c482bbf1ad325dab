module common_block
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function scale_by_settings(x) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
    end function scale_by_settings
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)
    real(c_double) :: multiplier
    integer(c_int) :: count
    common /settings/ multiplier, count
    bind(c) :: /settings/

    multiplier = factor
    count = n
    status = scale_by_settings(x)
  end function scale_array

end module common_block
