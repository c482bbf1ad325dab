module ragged_with_module
  use, intrinsic :: iso_c_binding, only: c_ptr
  use fcuda, only: fcuda_allocate, fcuda_allocated, fcuda_download, fcuda_free, fcuda_pointer, &
                   fcuda_ragged, fcuda_row, fcuda_row_of, fcuda_upload
  use ragged_rows, only: rows
  implicit none
  private

  type(fcuda_ragged) :: device
  type(fcuda_row), allocatable :: list(:)

contains

  subroutine list_rows()
    integer :: j

    if (.not. allocated(list)) allocate (list(size(rows)))
    do j = 1, size(rows)
      list(j) = fcuda_row_of(rows(j)%values)
    end do
  end subroutine list_rows

  ! Like the row-by-row way, it frees and allocates on every call. It also uploads the offsets and the table.
  type(c_ptr) function module_upload_rows() result(values) bind(c)
    call list_rows()
    if (fcuda_allocated(device)) call fcuda_free(device)
    call fcuda_allocate(device, list)
    call fcuda_upload(device, list)
    values = fcuda_pointer(device)
  end function module_upload_rows

  subroutine module_download_rows() bind(c)
    call list_rows()
    call fcuda_download(list, device)
  end subroutine module_download_rows

end module ragged_with_module
