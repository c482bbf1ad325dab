module transfers_with_module
  use, intrinsic :: iso_c_binding, only: c_double, c_size_t
  use fcuda, only: fcuda_download, fcuda_upload
  use wrapped_device, only: device
  implicit none
  private

contains

  subroutine module_upload(a, n) bind(c)
    integer(c_size_t), value :: n
    real(c_double), intent(in) :: a(n)

    call fcuda_upload(device, a)
  end subroutine module_upload

  subroutine module_download(a, n) bind(c)
    integer(c_size_t), value :: n
    real(c_double), intent(inout) :: a(n)

    call fcuda_download(a, device)
  end subroutine module_download

end module transfers_with_module
