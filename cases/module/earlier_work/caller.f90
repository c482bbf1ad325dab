module module_earlier_work
  use, intrinsic :: iso_c_binding, only: c_double, c_f_pointer, c_int64_t, c_loc, c_null_ptr, c_ptr
  use fcuda, only: fcuda_allocate, fcuda_array, fcuda_create, fcuda_download, fcuda_free, fcuda_pointer, &
                   fcuda_stream, fcuda_upload
  use user_kernels, only: add_late
  implicit none
  private

  interface
    type(c_ptr) function new_managed(bytes) bind(c)
      import :: c_int64_t, c_ptr
      implicit none
      integer(c_int64_t), value :: bytes
    end function new_managed

    subroutine free_managed(address) bind(c)
      import :: c_ptr
      implicit none
      type(c_ptr), value :: address
    end subroutine free_managed
  end interface

contains

  ! Column j of `seen` becomes x + j.
  subroutine follow_kernels(n, x, seen) bind(c)
    integer(c_int64_t), value :: n
    real(c_double), intent(in) :: x(n)
    real(c_double), intent(inout) :: seen(n, 4)
    real(c_double), pointer :: managed(:)
    type(fcuda_array) :: a, b
    type(fcuda_stream) :: stream

    call c_f_pointer(new_managed(8*n), managed, [n])
    call fcuda_create(stream)
    call fcuda_upload(a, x)
    call fcuda_allocate(b, x)

    call add_late(fcuda_pointer(a), fcuda_pointer(b), n, 1.0_c_double, c_null_ptr)
    call fcuda_download(seen(:, 1), b, stream)

    seen(:, 2) = x + 2
    call add_late(fcuda_pointer(a), fcuda_pointer(b), n, 99.0_c_double, c_null_ptr)
    call fcuda_upload(b, seen(:, 2), stream)
    call fcuda_download(seen(:, 2), b)

    call add_late(fcuda_pointer(a), c_loc(managed), n, 3.0_c_double, c_null_ptr)
    call fcuda_upload(b, managed)
    call fcuda_download(seen(:, 3), b)

    call add_late(fcuda_pointer(a), c_loc(managed), n, 4.0_c_double, c_null_ptr)
    call fcuda_upload(b, managed(n:1:-1), stream)
    call fcuda_download(seen(n:1:-1, 4), b)

    call free_managed(c_loc(managed))
    call fcuda_free(a)
    call fcuda_free(b)
    call fcuda_free(stream)
  end subroutine follow_kernels

end module module_earlier_work
