! Each column of `seen` is wrong if one of the module's waits is missing.
module module_ordering
  use, intrinsic :: iso_c_binding, only: c_double, c_int64_t, c_null_ptr
  use fcuda, only: fcuda_allocate, fcuda_allocate_pinned, fcuda_array, fcuda_create, fcuda_download, &
                   fcuda_elapsed, fcuda_event, fcuda_free, fcuda_free_pinned, fcuda_pointer, fcuda_record, &
                   fcuda_stream, fcuda_synchronize, fcuda_upload, fcuda_wait, fcuda_wrap
  use user_kernels, only: add_late, create_non_blocking_stream
  implicit none
  private

contains

  subroutine observe_ordering(n, x, seen, seconds) bind(c)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: seen(n, 10), seconds
    real(c_double), pointer :: pinned(:)
    type(fcuda_array) :: a, b, reused
    type(fcuda_stream) :: first, second
    type(fcuda_event) :: begun, done

    call fcuda_wrap(first, create_non_blocking_stream())
    call fcuda_wrap(second, create_non_blocking_stream())
    call fcuda_create(begun)
    call fcuda_create(done)
    call fcuda_allocate_pinned(pinned, [n])
    call fcuda_allocate(b, x)

    call fcuda_upload(a, x)  ! has arrived, so any stream may use it
    call add(1, first)
    call fcuda_download(seen(:, 1), b, first)

    call add_late(fcuda_pointer(a), fcuda_pointer(b), n, 2.0_c_double, c_null_ptr)
    call fcuda_download(seen(:, 2), b)

    call add(3, first)
    call fcuda_upload(a, seen(:, 1), first)  ! must not overtake the kernel that reads a
    call fcuda_download(seen(:, 3), b, first)

    pinned = x
    call fcuda_upload(a, pinned)
    pinned = 0
    call add(4, first)
    call fcuda_download(pinned, b, first)
    call fcuda_synchronize(first)
    seen(:, 4) = pinned

    call fcuda_record(begun, first)
    call add(5, first)
    call fcuda_record(done, first)
    call fcuda_wait(done, second)
    call fcuda_download(seen(:, 5), b, second)

    call add(6, first)
    call fcuda_record(done, first)
    call fcuda_synchronize(done)
    call fcuda_download(seen(:, 6), b, second)

    call add(7, first)
    call fcuda_record(done, first)
    seconds = fcuda_elapsed(begun, done)
    call fcuda_download(seen(:, 7), b, second)

    call add(8, first)
    call fcuda_synchronize()
    call fcuda_download(seen(:, 8), b, second)

    call add(9, first)
    call fcuda_download(pinned, b, first)  ! only queued, and the next upload reads it on the CPU
    call fcuda_upload(b, pinned(n:1:-1), first)
    call fcuda_download(seen(n:1:-1, 9), b, first)

    call add(99, first)
    call fcuda_free(b)
    call fcuda_upload(reused, seen(:, 9), second)
    call fcuda_synchronize(first)
    call fcuda_download(seen(:, 10), reused)
    seen(:, 10) = seen(:, 10) + 1
    call fcuda_free_pinned(pinned)
    call fcuda_free(a)
    call fcuda_free(reused)
    call fcuda_free(first)
    call fcuda_free(second)
    call fcuda_free(begun)
    call fcuda_free(done)

  contains

    subroutine add(shift, stream)
      integer, intent(in) :: shift
      type(fcuda_stream), intent(in) :: stream

      call add_late(fcuda_pointer(a), fcuda_pointer(b), n, real(shift, c_double), fcuda_pointer(stream))
    end subroutine add

  end subroutine observe_ordering

end module module_ordering
