module module_huge
  use, intrinsic :: iso_c_binding, only: c_int64_t, c_int8_t
  use fcuda, only: fcuda_allocate, fcuda_array, fcuda_download, fcuda_free, fcuda_launcher, fcuda_pipeline, &
                   fcuda_trim, fcuda_upload
  implicit none
  private

  procedure(fcuda_launcher), bind(c) :: launch_negate

  interface
    integer(c_int64_t) function free_device_bytes() bind(c)
      import :: c_int64_t
      implicit none
    end function free_device_bytes
  end interface

contains

  subroutine copy_and_negate(n, x, y) bind(c)
    integer(c_int64_t), value :: n
    integer(c_int8_t), intent(in) :: x(n)
    integer(c_int8_t), intent(inout) :: y(n)
    type(fcuda_array) :: device, ballast

    call fcuda_upload(device, x)
    call fcuda_download(y, device)
    call fcuda_free(device)
    call fcuda_trim()
    call fcuda_allocate(ballast, x, free_device_bytes() - n/4)
    call fcuda_pipeline(launch_negate, inout1=y)
    call fcuda_free(ballast)
    call fcuda_trim()
  end subroutine copy_and_negate

end module module_huge
