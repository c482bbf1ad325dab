module module_empty_sections
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t
  use fcuda, only: fcuda_allocate, fcuda_array, fcuda_download, fcuda_free, fcuda_pin, fcuda_size, fcuda_unpin, &
                   fcuda_upload
  implicit none
  private

contains

  subroutine move_nothing(last, a, row, sizes) bind(c)
    integer(c_int), value :: last
    real(c_double), intent(inout) :: a(5, 5), row(5)
    integer(c_int64_t), intent(inout) :: sizes(4)
    type(fcuda_array) :: device(5)
    integer :: i

    call fcuda_upload(device(1), a(3:last, 1))
    call fcuda_upload(device(2), a(:, 3:last))
    call fcuda_upload(device(3), a(3:last, :))
    call fcuda_allocate(device(4), a(3:last, 3:last))
    call fcuda_pin(a(3:last, 1))
    call fcuda_unpin(a(3:last, 1))
    call fcuda_upload(device(5), a(3, :))
    call fcuda_download(row, device(5))
    call fcuda_free(device(5))
    do i = 1, 4
      call fcuda_download(a(2:4, 3:last), device(i))
      sizes(i) = fcuda_size(device(i))
      call fcuda_free(device(i))
    end do
  end subroutine move_nothing

end module module_empty_sections
