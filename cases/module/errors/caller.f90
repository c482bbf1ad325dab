module module_errors
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_float, c_int, c_int64_t, c_loc, c_null_char, c_ptr
  use fcuda, only: fcuda_allocate, fcuda_allocate_pinned, fcuda_array, fcuda_chunk, fcuda_create, fcuda_download, &
                   fcuda_free, fcuda_free_pinned, fcuda_pin, fcuda_pipeline, fcuda_pointer, fcuda_stream, &
                   fcuda_upload, fcuda_wrap
  implicit none
  private

contains

  ! The pipeline must find the mistake before it gets this far.
  integer(c_int) function refuse_chunk(chunk) bind(c)
    type(fcuda_chunk), intent(in) :: chunk

    refuse_chunk = merge(1, 0, chunk%count > 0)
  end function refuse_chunk

  ! Makes one mistake, and then copies x to y through the array that was involved.
  subroutine make_mistake(mistake, x, y, status, text) bind(c)
    integer(c_int), value :: mistake
    real(c_double), intent(inout), target :: x(10), y(10)
    integer(c_int), intent(out) :: status
    character(kind=c_char), intent(out) :: text(201)
    type(fcuda_array) :: device, other, alias
    type(fcuda_stream) :: stream
    real(c_double), pointer :: pinned(:), second_name(:)
    real(c_float) :: singles(10)
    integer(c_int64_t) :: integers(10)
    character(len=200) :: message
    type(c_ptr) :: address
    integer :: stat

    call fcuda_upload(device, x)
    call fcuda_upload(other, y)
    alias = other
    call fcuda_free(other)
    message = "unchanged"
    singles = 0
    integers = 0
    select case (mistake)
    case (0); call fcuda_upload(device, x, stat=stat, errmsg=message)
    case (1); call fcuda_upload(device, y(:9), stat=stat, errmsg=message)
    case (2); call fcuda_download(x(2:), device, stat=stat, errmsg=message)
    case (3); call fcuda_upload(device, singles, stat=stat, errmsg=message)
    case (4); call fcuda_upload(other, y, stat=stat, errmsg=message)
    case (5); call fcuda_download(x, alias, stat=stat, errmsg=message)
    case (6); address = fcuda_pointer(alias, stat, message)
    case (7); call fcuda_free(other, stat, message)
    case (8); call fcuda_free(alias, stat, message)
    case (9); call fcuda_allocate(other, x, 2_c_int64_t**47, stat, message)
    case (10); call fcuda_allocate(other, x, huge(1_c_int64_t), stat, message)
    case (11); call fcuda_allocate(other, x, -1, stat, message)
    case (12); call fcuda_allocate(other, x, 1.5, stat, message)
    case (13); call fcuda_allocate(device, x, stat=stat, errmsg=message)
    case (14); call fcuda_upload(device, y, stream, stat, message)
    case (15); call fcuda_wrap(other, c_loc(x), x, 10, stat, message)
    case (16); call fcuda_wrap(other, fcuda_pointer(device), x, 2_c_int64_t**40, stat, message)
    case (17); call fcuda_pipeline(refuse_chunk, in1=y, out1=x(:9), stat=stat, errmsg=message)
    case (18); call upload_assumed_size(y)
    case (19); call fcuda_allocate_pinned(pinned, [2, 3], stat, message)
    case (20)
      call fcuda_allocate_pinned(pinned, [10])
      second_name => pinned
      call fcuda_free_pinned(pinned)
      call fcuda_free_pinned(second_name, stat, message)
    case (21); call fcuda_download(integers, device, stat=stat, errmsg=message)
    case (22); call fcuda_upload(device, integers, stat=stat, errmsg=message)
    case (23); call fcuda_allocate(other, 1000, stat=stat, errmsg=message)
    case (24); call fcuda_wrap(other, fcuda_pointer(device), x, 11, stat, message)
    case (25); call fcuda_pin(x(::2), stat, message)
    case (26); call fcuda_pipeline(refuse_chunk, out1=x(:9), inout1=x(2:), stat=stat, errmsg=message)
    case (27, 28)
      call fcuda_allocate(other, x)
      address = fcuda_pointer(other)
      if (mistake == 27) call fcuda_wrap(alias, address, x, 10)
      call fcuda_free(other)
      if (mistake == 28) call fcuda_wrap(alias, address, x, 10, stat, message)
      call fcuda_allocate(other, x)  ! gets the same memory
      if (mistake == 27) call fcuda_upload(alias, y, stat=stat, errmsg=message)
      if (mistake == 27) call fcuda_free(alias)
      call fcuda_free(other)
    case default
      call fcuda_create(stream)
      call fcuda_free(stream)
      call fcuda_download(x, device, stream, stat, message)
    end select
    status = stat
    text = transfer(trim(message)//c_null_char//message, text, size(text))
    call fcuda_download(y, device)
    call fcuda_free(device)

  contains

    subroutine upload_assumed_size(values)
      real(c_double), intent(in) :: values(*)

      call fcuda_upload(device, values, stat=stat, errmsg=message)
    end subroutine upload_assumed_size

  end subroutine make_mistake

end module module_errors
