module acc_host_data
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  private

  interface
    integer(c_int) function scale_device_array(x, factor, n) bind(c)
      import
      implicit none
      real(c_double), intent(inout) :: x(*)
      real(c_double), value :: factor
      integer(c_int), value :: n
    end function scale_device_array
  end interface

contains

  integer(c_int) function scale_array(n, factor, x) result(status) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: factor
    real(c_double), intent(inout) :: x(n)

    !$acc data copy(x)
    !$acc host_data use_device(x)
    status = scale_device_array(x, factor, n)
    !$acc end host_data
    !$acc end data
  end function scale_array

end module acc_host_data
