module ragged_rows
  use, intrinsic :: iso_c_binding, only: c_float, c_int, c_loc, c_null_ptr, c_ptr, c_size_t
  use cuda_runtime_calls, only: cuda_free, cuda_malloc, cuda_memcpy, cuda_stream_synchronize, host_to_device
  use plain_copies, only: download_any, upload_ordinary
  implicit none
  private
  public :: rows

  type :: row
    real(c_float), pointer :: values(:) => null()
  end type row

  type(row), allocatable :: rows(:)
  real(c_float), allocatable, target :: packed(:)

contains

  subroutine allocate_rows(n, lengths, addresses) bind(c)
    integer(c_int), intent(in) :: n, lengths(n)
    type(c_ptr), intent(out) :: addresses(n)
    integer :: j

    allocate (rows(n), packed(sum(lengths)))
    do j = 1, n
      allocate (rows(j)%values(lengths(j)))
      addresses(j) = c_loc(rows(j)%values(1))
    end do
  end subroutine allocate_rows

  ! Frees the last call's rows, so that this call's are still there to be checked.
  integer(c_int) function upload_row_by_row(n, table) result(status) bind(c)
    integer(c_int), value :: n
    type(c_ptr), intent(inout) :: table(n)
    integer(c_size_t) :: bytes
    integer :: j

    status = 0
    do j = 1, n
      if (status == 0) status = cuda_free(table(j))
    end do
    do j = 1, n
      bytes = 4*size(rows(j)%values)
      if (status == 0) status = cuda_malloc(table(j), bytes)
      if (status == 0) status = cuda_memcpy(table(j), c_loc(rows(j)%values(1)), bytes, host_to_device)
    end do
    if (status == 0) status = cuda_stream_synchronize(c_null_ptr)
  end function upload_row_by_row

  integer(c_int) function download_row_by_row(n, table) result(status) bind(c)
    integer(c_int), value :: n
    type(c_ptr), intent(in) :: table(n)
    integer(c_size_t) :: bytes
    integer :: j

    status = 0
    do j = 1, n
      bytes = 4*size(rows(j)%values)
      if (status == 0) status = download_any(table(j), c_loc(rows(j)%values(1)), bytes)
    end do
  end function download_row_by_row

  ! Explicit shapes tell the compiler that the two are contiguous and apart.
  subroutine copy(from, to, n)
    integer, intent(in) :: n
    real(c_float), intent(in) :: from(n)
    real(c_float), intent(out) :: to(n)

    to = from
  end subroutine copy

  integer(c_int) function pack_and_upload(device) result(status) bind(c)
    type(c_ptr), value :: device
    integer :: j, used, length

    used = 0
    do j = 1, size(rows)
      length = size(rows(j)%values)
      call copy(rows(j)%values, packed(used + 1:used + length), length)
      used = used + length
    end do
    status = upload_ordinary(device, c_loc(packed), 4_c_size_t*used)
  end function pack_and_upload

  integer(c_int) function download_and_unpack(device) result(status) bind(c)
    type(c_ptr), value :: device
    integer :: j, used, length

    status = download_any(device, c_loc(packed), 4_c_size_t*size(packed))
    used = 0
    do j = 1, size(rows)
      length = size(rows(j)%values)
      call copy(packed(used + 1:used + length), rows(j)%values, length)
      used = used + length
    end do
  end function download_and_unpack

end module ragged_rows
