module module_logicals
  use, intrinsic :: iso_c_binding, only: c_bool, c_int, c_int8_t
  use fcuda, only: fcuda_array, fcuda_download, fcuda_free, fcuda_pointer, fcuda_ragged, fcuda_row, fcuda_row_of, &
                   fcuda_upload, fcuda_wrap
  implicit none
  private

contains

  ! Uploads x > 0 in three ways, and reads what the device then holds as integers.
  subroutine upload_signs(n, x, bytes, words, changed) bind(c)
    integer(c_int), value :: n
    integer(c_int), intent(in) :: x(n)
    integer(c_int8_t), intent(inout) :: bytes(n, 2)
    integer(c_int), intent(inout) :: words(n), changed
    logical(c_bool), allocatable, target :: short(:), short_again(:)
    logical, allocatable :: long(:), long_again(:)
    type(fcuda_array) :: device(2), view(3)
    type(fcuda_ragged) :: ragged
    type(fcuda_row) :: rows(1)
    integer :: i

    allocate (short(n), short_again(n), long(n), long_again(n))
    short = x > 0
    long = x > 0
    rows(1) = fcuda_row_of(short)
    call fcuda_upload(device(1), short)
    call fcuda_upload(device(2), long)
    call fcuda_upload(ragged, rows)
    call fcuda_wrap(view(1), fcuda_pointer(device(1)), bytes, n)
    call fcuda_wrap(view(2), fcuda_pointer(ragged), bytes, n)
    call fcuda_wrap(view(3), fcuda_pointer(device(2)), words, n)
    call fcuda_download(bytes(:, 1), view(1))
    call fcuda_download(bytes(:, 2), view(2))
    call fcuda_download(words, view(3))
    call fcuda_download(short_again, device(1))
    call fcuda_download(long_again, device(2))
    changed = 0
    do i = 1, n
      if (transfer(short(i), 0_c_int8_t) /= transfer(short_again(i), 0_c_int8_t)) changed = changed + 1
      if (transfer(long(i), 0) /= transfer(long_again(i), 0)) changed = changed + 1
    end do
    do i = 1, 3
      call fcuda_free(view(i))
    end do
    call fcuda_free(device(1))
    call fcuda_free(device(2))
    call fcuda_free(ragged)
  end subroutine upload_signs

end module module_logicals
