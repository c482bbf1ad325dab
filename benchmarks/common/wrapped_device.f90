! Lets the module's ways use the same device memory as the other ways.
module wrapped_device
  use, intrinsic :: iso_c_binding, only: c_double, c_ptr, c_size_t
  use fcuda, only: fcuda_allocated, fcuda_array, fcuda_free, fcuda_wrap
  implicit none
  private
  public :: device

  type(fcuda_array) :: device

contains

  subroutine wrap_device(address, n) bind(c)
    type(c_ptr), value :: address
    integer(c_size_t), value :: n

    if (fcuda_allocated(device)) call fcuda_free(device)
    call fcuda_wrap(device, address, 0.0_c_double, n)
  end subroutine wrap_device

end module wrapped_device
