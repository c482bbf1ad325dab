module module_two_devices
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t, c_null_ptr
  use fcuda, only: fcuda_array, fcuda_create, fcuda_download, fcuda_free, fcuda_pointer, fcuda_stream, fcuda_upload
  use user_kernels, only: add_late, device_holding
  implicit none
  private

  interface
    integer(c_int) function switch_device(device) bind(c)
      import :: c_int
      implicit none
      integer(c_int), value :: device
    end function switch_device
  end interface

contains

  subroutine use_two_devices(n, x, y, facts) bind(c)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: y(n)
    integer(c_int), intent(out) :: facts(6)
    type(fcuda_array) :: near, far
    type(fcuda_stream) :: near_stream
    integer :: stat

    call fcuda_upload(near, x)
    call fcuda_free(near)  ! the pool must not hand this to the other device
    facts(1) = switch_device(1_c_int)
    call fcuda_upload(far, x)
    call add_late(fcuda_pointer(far), fcuda_pointer(far), n, 1.0_c_double, c_null_ptr)
    facts(2) = switch_device(0_c_int)
    call fcuda_download(y, far)
    facts(3) = device_holding(fcuda_pointer(far))
    call fcuda_create(near_stream)
    call fcuda_download(y, far, near_stream, stat)
    facts(4) = stat
    facts(5) = switch_device(0_c_int)
    call fcuda_free(far)
    call fcuda_free(near_stream)
    facts(6) = switch_device(0_c_int)
  end subroutine use_two_devices

end module module_two_devices
