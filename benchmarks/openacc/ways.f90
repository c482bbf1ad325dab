module openacc_ways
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

  integer(c_int) function hand_over(x, n) result(status) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(inout) :: x(n)

    !$acc host_data use_device(x)
    status = scale_device_array(x, 2.0_c_double, n)
    !$acc end host_data
  end function hand_over

  integer(c_int) function in_own_region(x, n) result(status) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(inout) :: x(n)

    !$acc data copy(x)
    status = hand_over(x, n)
    !$acc end data
  end function in_own_region

  subroutine make_resident(x, n) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(in) :: x(n)

    !$acc enter data create(x)
  end subroutine make_resident

  subroutine update_device(x, n) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(in) :: x(n)

    !$acc update device(x)
  end subroutine update_device

  subroutine update_host(x, n) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(inout) :: x(n)

    !$acc update self(x)
  end subroutine update_host

end module openacc_ways
