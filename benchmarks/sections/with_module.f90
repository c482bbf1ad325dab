module sections_with_module
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use fcuda, only: fcuda_download, fcuda_upload
  use wrapped_device, only: device
  implicit none
  private

contains

  subroutine copy_with_module(uploading, a, n, first, m) bind(c)
    integer(c_int), intent(in) :: uploading, n, first(3), m(3)
    real(c_double), intent(inout) :: a(n, n, n)
    integer :: last(3)

    last = first + m - 1
    if (uploading == 1) then
      call fcuda_upload(device, a(first(1):last(1), first(2):last(2), first(3):last(3)))
    else
      call fcuda_download(a(first(1):last(1), first(2):last(2), first(3):last(3)), device)
    end if
  end subroutine copy_with_module

end module sections_with_module
