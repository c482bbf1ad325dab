module module_threads
  use, intrinsic :: iso_c_binding, only: c_float, c_int64_t
  use fcuda, only: fcuda_array, fcuda_create, fcuda_download, fcuda_free, fcuda_stream, fcuda_upload
  implicit none
  private

contains

  recursive subroutine round_trip(n, x, y) bind(c)
    integer(c_int64_t), value :: n
    real(c_float), intent(in) :: x(n)
    real(c_float), intent(inout) :: y(n)
    type(fcuda_array) :: device
    type(fcuda_stream) :: stream

    call fcuda_create(stream)
    call fcuda_upload(device, x, stream)
    call fcuda_download(y, device, stream)
    call fcuda_free(device)
    call fcuda_free(stream)
  end subroutine round_trip

  ! Unpacking is then slower than the link, which has to wait for room in the staging memory.
  subroutine round_trip_backwards(n, x, y) bind(c)
    integer(c_int64_t), value :: n
    real(c_float), intent(in) :: x(n)
    real(c_float), intent(inout) :: y(n)
    type(fcuda_array) :: device

    call fcuda_upload(device, x)
    call fcuda_download(y(n:1:-1), device)
    call fcuda_free(device)
  end subroutine round_trip_backwards

end module module_threads
