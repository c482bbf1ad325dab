module time_step_with_module
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_null_char, c_size_t
  use fcuda, only: fcuda_allocate, fcuda_allocated, fcuda_array, fcuda_download, fcuda_free, &
                   fcuda_pin, fcuda_pointer, fcuda_upload
  use time_step, only: launch_shift
  implicit none
  private

  type(fcuda_array) :: device

contains

  subroutine size_device_array(n) bind(c)
    integer(c_size_t), value :: n

    if (fcuda_allocated(device)) call fcuda_free(device)
    call fcuda_allocate(device, 0.0_c_double, n)
  end subroutine size_device_array

  ! `refusal` is empty if it worked.
  subroutine pin_field(a, n, refusal) bind(c)
    integer(c_size_t), value :: n
    real(c_double), intent(inout) :: a(n)
    character(kind=c_char), intent(out) :: refusal(201)
    character(len=200) :: message
    integer :: stat

    message = ""
    call fcuda_pin(a, stat, message)
    refusal = transfer(trim(message)//c_null_char//message, refusal, size(refusal))
  end subroutine pin_field

  subroutine shift_with_module(a, n) bind(c)
    integer(c_size_t), value :: n
    real(c_double), intent(inout) :: a(n)

    call fcuda_upload(device, a)
    call launch_shift(fcuda_pointer(device), n)
    call fcuda_download(a, device)
  end subroutine shift_with_module

end module time_step_with_module
