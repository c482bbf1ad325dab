module module_ragged
  use, intrinsic :: iso_c_binding, only: c_float, c_int, c_ptr
  use fcuda, only: fcuda_download, fcuda_free, fcuda_offsets, fcuda_pointer, fcuda_ragged, fcuda_row, &
                   fcuda_row_of, fcuda_table, fcuda_upload
  implicit none
  private

  type :: row
    real(c_float), allocatable :: values(:)
  end type row

  interface
    integer(c_int) function mark_rows(values, offsets, table, rows) bind(c)
      import :: c_int, c_ptr
      implicit none
      type(c_ptr), value :: values, offsets, table
      integer(c_int), value :: rows
    end function mark_rows
  end interface

contains

  ! Row j is x(starts(j) + 1:starts(j + 1)). Every third row is downloaded into y backwards.
  integer(c_int) function mark(n, starts, x, y, mismatch) result(status) bind(c)
    integer(c_int), value :: n
    integer(c_int), intent(in) :: starts(n + 1)
    real(c_float), intent(in) :: x(starts(n + 1))
    real(c_float), intent(inout), target :: y(starts(n + 1))
    integer(c_int), intent(out) :: mismatch
    type(row), allocatable, target :: rows(:)
    type(fcuda_row), allocatable :: up(:), down(:)
    type(fcuda_ragged) :: device
    integer :: j, stat

    allocate (rows(n), up(n), down(n))
    do j = 1, n
      rows(j)%values = x(starts(j) + 1:starts(j + 1))
      up(j) = fcuda_row_of(rows(j)%values)
      down(j) = fcuda_row_of(y(starts(j) + 1:starts(j + 1)))
      if (mod(j, 3) == 0) down(j) = fcuda_row_of(y(starts(j + 1):starts(j) + 1:-1))
    end do
    call fcuda_upload(device, up)
    status = mark_rows(fcuda_pointer(device), fcuda_offsets(device), fcuda_table(device), n)
    call fcuda_download(down, device)
    call fcuda_download(down(n:1:-1), device, stat=stat)
    mismatch = stat
    call fcuda_free(device)
  end function mark

end module module_ragged
