! Device arrays, plain and ragged, and their transfers. Not for users: `use fcuda`.
!
! These are ordinary procedures on purpose. Given p%charge, gfortran hands a bind(C) procedure a wrong
! descriptor (cases/descriptors/component_section), and an ordinary one a correct temporary.
! They are recursive because ifx would otherwise share their local variables between threads.
module fcuda_arrays
  use, intrinsic :: iso_c_binding, only: c_int, c_int64_t, c_null_ptr, c_ptr
  use fcuda_engine, only: fcuda_describe, fcuda_engine_allocate, fcuda_engine_allocate_rows, &
                          fcuda_engine_ragged_index, fcuda_engine_size, fcuda_engine_transfer, &
                          fcuda_engine_transfer_rows, fcuda_engine_trim, fcuda_engine_wrap_array, fcuda_row, layout
  use fcuda_errors, only: conclude, read_size
  use fcuda_handles, only: fcuda_array, fcuda_ragged, fcuda_stream, stream_number
  implicit none
  private
  public :: fcuda_allocate, fcuda_wrap, fcuda_upload, fcuda_download, fcuda_size, fcuda_offsets, fcuda_table
  public :: fcuda_trim

  integer(c_int), parameter :: downloading = 0, uploading = 1

  interface fcuda_allocate
    module procedure allocate_array, allocate_rows
  end interface fcuda_allocate

  interface fcuda_wrap
    module procedure wrap_array
  end interface fcuda_wrap

  interface fcuda_upload
    module procedure upload_array, upload_rows
  end interface fcuda_upload

  interface fcuda_download
    module procedure download_array, download_rows
  end interface fcuda_download

contains

  recursive subroutine allocate_array(device, mold, count, stat, errmsg)
    type(fcuda_array), intent(inout) :: device
    type(*), intent(in), target :: mold(..)
    class(*), intent(in), optional :: count
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: elements
    integer(c_int) :: status
    type(layout) :: described

    call fcuda_describe(mold, described)
    if (present(count)) then
      status = read_size(count, elements)
      if (status == 0) status = fcuda_engine_allocate(device%fcuda_number, described, elements)
    else
      status = fcuda_engine_allocate(device%fcuda_number, described)
    end if
    call conclude("fcuda_allocate", status, stat, errmsg)
  end subroutine allocate_array

  recursive subroutine allocate_rows(device, mold, stat, errmsg)
    type(fcuda_ragged), intent(inout) :: device
    type(fcuda_row), intent(in) :: mold(:)
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = fcuda_engine_allocate_rows(device%fcuda_number, mold, size(mold, kind=c_int64_t))
    call conclude("fcuda_allocate", status, stat, errmsg)
  end subroutine allocate_rows

  recursive subroutine wrap_array(device, address, mold, count, stat, errmsg)
    type(fcuda_array), intent(inout) :: device
    type(c_ptr), intent(in) :: address
    type(*), intent(in), target :: mold(..)
    class(*), intent(in) :: count
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: elements
    integer(c_int) :: status
    type(layout) :: described

    call fcuda_describe(mold, described)
    status = read_size(count, elements)
    if (status == 0) status = fcuda_engine_wrap_array(device%fcuda_number, address, described, elements)
    call conclude("fcuda_wrap", status, stat, errmsg)
  end subroutine wrap_array

  recursive subroutine upload_array(device, host, stream, stat, errmsg)
    type(fcuda_array), intent(inout) :: device
    type(*), intent(in), target :: host(..)
    type(fcuda_stream), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    type(layout) :: described

    call fcuda_describe(host, described)
    call conclude("fcuda_upload", &
                  fcuda_engine_transfer(uploading, device%fcuda_number, described, stream_number(stream)), stat, errmsg)
  end subroutine upload_array

  recursive subroutine download_array(host, device, stream, stat, errmsg)
    type(*), intent(inout), target :: host(..)
    type(fcuda_array), intent(in) :: device
    type(fcuda_stream), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: number
    type(layout) :: described

    number = device%fcuda_number
    call fcuda_describe(host, described)
    call conclude("fcuda_download", fcuda_engine_transfer(downloading, number, described, stream_number(stream)), &
                  stat, errmsg)
  end subroutine download_array

  recursive subroutine upload_rows(device, host, stream, stat, errmsg)
    type(fcuda_ragged), intent(inout) :: device
    type(fcuda_row), intent(in) :: host(:)
    type(fcuda_stream), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = fcuda_engine_transfer_rows(uploading, device%fcuda_number, host, size(host, kind=c_int64_t), &
                                        stream_number(stream))
    call conclude("fcuda_upload", status, stat, errmsg)
  end subroutine upload_rows

  recursive subroutine download_rows(host, device, stream, stat, errmsg)
    ! Only its targets change, but intent(in) would let a compiler assume that nothing it points to does.
    type(fcuda_row), intent(inout) :: host(:)
    type(fcuda_ragged), intent(in) :: device
    type(fcuda_stream), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: number
    integer(c_int) :: status

    number = device%fcuda_number
    status = fcuda_engine_transfer_rows(downloading, number, host, size(host, kind=c_int64_t), stream_number(stream))
    call conclude("fcuda_download", status, stat, errmsg)
  end subroutine download_rows

  integer(c_int64_t) function fcuda_size(device, stat, errmsg) result(elements)
    type(fcuda_array), intent(in) :: device
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg

    elements = 0
    call conclude("fcuda_size", fcuda_engine_size(device%fcuda_number, elements), stat, errmsg)
  end function fcuda_size

  recursive type(c_ptr) function fcuda_offsets(device, stat, errmsg) result(offsets)
    type(fcuda_ragged), intent(in) :: device
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    type(c_ptr) :: table

    offsets = c_null_ptr
    call conclude("fcuda_offsets", fcuda_engine_ragged_index(device%fcuda_number, offsets, table), stat, errmsg)
  end function fcuda_offsets

  recursive type(c_ptr) function fcuda_table(device, stat, errmsg) result(table)
    type(fcuda_ragged), intent(in) :: device
    integer, intent(out), optional :: stat
    character(len=*), intent(inout), optional :: errmsg
    type(c_ptr) :: offsets

    table = c_null_ptr
    call conclude("fcuda_table", fcuda_engine_ragged_index(device%fcuda_number, offsets, table), stat, errmsg)
  end function fcuda_table

  subroutine fcuda_trim()
    call fcuda_engine_trim()
  end subroutine fcuda_trim

end module fcuda_arrays
