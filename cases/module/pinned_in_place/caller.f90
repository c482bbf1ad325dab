module module_pinned_in_place
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t
  use fcuda, only: fcuda_array, fcuda_create, fcuda_download, fcuda_free, fcuda_pin, fcuda_pointer, fcuda_stream, &
                   fcuda_unpin, fcuda_upload
  use user_kernels, only: add_late
  implicit none
  private

contains

  ! Adds 1 to x in each of five steps. Returns the stat of the first fcuda_pin.
  integer(c_int) function add_five(n, x) result(status) bind(c)
    integer(c_int64_t), value :: n
    real(c_double), intent(inout) :: x(n)
    real(c_double), allocatable :: a(:)
    type(fcuda_array) :: device
    type(fcuda_stream) :: stream
    integer :: stat

    allocate (a(n))
    call fcuda_pin(a, stat)
    status = stat
    if (status /= 0) return
    call fcuda_create(stream)
    call step()

    deallocate (a)
    allocate (a(n))  ! most likely at the same address
    call step()

    call fcuda_pin(a)
    deallocate (a)
    allocate (a(n))
    call fcuda_pin(a)
    call step()

    a = extended()
    call step()

    call fcuda_pin(a(:n/2))
    call step()
    call fcuda_unpin(a)
    call fcuda_free(device)
    call fcuda_free(stream)

  contains

    function extended()
      real(c_double), allocatable :: extended(:)

      allocate (extended(n + 1000), source=0.0_c_double)
    end function extended

    subroutine step()
      a(:n) = x
      call fcuda_upload(device, a(:n))
      call add_late(fcuda_pointer(device), fcuda_pointer(device), n, 1.0_c_double, fcuda_pointer(stream))
      call fcuda_download(a(:n), device, stream)  ! has arrived on return, as for any ordinary array
      x = a(:n)
    end subroutine step

  end function add_five

end module module_pinned_in_place
