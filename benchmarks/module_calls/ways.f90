! Each routine uses what it made once, so that the result shows that it was real.
module module_calls
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t, c_loc, c_null_ptr, c_ptr, c_size_t
  use fcuda, only: fcuda_allocate, fcuda_allocate_pinned, fcuda_allocated, fcuda_array, fcuda_create, fcuda_elapsed, &
                   fcuda_event, fcuda_free, fcuda_free_pinned, fcuda_pin, fcuda_pointer, fcuda_record, fcuda_size, &
                   fcuda_stream, fcuda_synchronize, fcuda_trim, fcuda_unpin, fcuda_wait, fcuda_wrap
  implicit none
  private

  interface
    integer(c_int) function pass_through(memory, stream) bind(c)
      import
      implicit none
      type(c_ptr), value :: memory, stream
    end function pass_through
  end interface

contains

  integer(c_int) function module_stream(scratch) result(status) bind(c)
    type(c_ptr), value :: scratch
    type(fcuda_stream) :: stream

    call fcuda_create(stream)
    status = pass_through(scratch, fcuda_pointer(stream))
    call fcuda_synchronize(stream)
    call fcuda_free(stream)
  end function module_stream

  integer(c_int) function module_events(scratch, seconds) result(status) bind(c)
    type(c_ptr), value :: scratch
    real(c_double), intent(out) :: seconds
    type(fcuda_event) :: first, last

    call fcuda_create(first)
    call fcuda_create(last)
    call fcuda_record(first)
    call fcuda_wait(first)
    status = pass_through(scratch, c_null_ptr)
    call fcuda_record(last)
    seconds = fcuda_elapsed(first, last)
    call fcuda_free(first)
    call fcuda_free(last)
  end function module_events

  integer(c_int) function module_wrap(scratch, n) result(status) bind(c)
    type(c_ptr), value :: scratch
    integer(c_int64_t), value :: n
    type(fcuda_array) :: device

    call fcuda_wrap(device, scratch, 0.0_c_double, n)
    status = 1
    if (fcuda_allocated(device)) then
      if (fcuda_size(device) == n) status = pass_through(fcuda_pointer(device), c_null_ptr)
    end if
    call fcuda_synchronize()
    call fcuda_free(device)
  end function module_wrap

  integer(c_int) function module_pinned(bytes) result(status) bind(c)
    integer(c_size_t), value :: bytes
    real(c_double), pointer :: pinned(:)

    call fcuda_allocate_pinned(pinned, [bytes/8])
    status = pass_through(c_loc(pinned(1)), c_null_ptr)
    call fcuda_synchronize()
    call fcuda_free_pinned(pinned)
  end function module_pinned

  ! Returns -1 if the system does not let it pin.
  integer(c_int) function module_pin(a, n) result(status) bind(c)
    integer(c_size_t), value :: n
    real(c_double), intent(inout), target :: a(n)
    integer :: stat

    call fcuda_pin(a, stat)
    status = -1
    if (stat == 0) status = pass_through(c_loc(a), c_null_ptr)
    call fcuda_unpin(a)
  end function module_pin

  integer(c_int) function module_trim(bytes) result(status) bind(c)
    integer(c_size_t), value :: bytes
    type(fcuda_array) :: device

    call fcuda_allocate(device, 0.0_c_double, bytes/8)
    status = pass_through(fcuda_pointer(device), c_null_ptr)
    call fcuda_free(device)
    call fcuda_trim()
  end function module_trim

end module module_calls
